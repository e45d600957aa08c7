import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBody, parseForm } from "./parse-body";

const FORM = "application/x-www-form-urlencoded";

async function parse(contentType: string | undefined, body: string | Buffer) {
  const headers: Record<string, string> = contentType ? { "content-type": contentType } : {};
  return parseBody({ method: "POST", query: "", headers, body: Buffer.from(body) });
}

test.each([
  ["application/vnd.api+json", '{"a":1}', { a: 1 }],
  ["Application/JSON; charset=UTF-8", '{"a":1}', { a: 1 }],
  ["application/json", '\uFEFF{"a":1}', { a: 1 }],
  ["application/json; charset=utf-16", Buffer.from('\uFEFF["é"]', "utf16le"), ["é"]],
  [
    FORM,
    "a=1&a=2&name=J%C3%BCrgen&sum=1+%2B+1=2&flag",
    { a: ["1", "2"], name: "Jürgen", sum: "1 + 1=2", flag: "" },
  ],
  [`${FORM}; charset=ISO-8859-1`, "name=J%FCrgen", { name: "Jürgen" }],
  [FORM, '{"a":"x&y"}', { a: "x&y" }],
  [
    FORM,
    "payload=%7B%22id%22%3A+9007199254740993%2C%22by%22%3A%22%C3%BC%22%7D",
    { id: 9007199254740993n, by: "ü" },
  ],
  [FORM, "payload=%7B%7D&kind=note", { payload: "{}", kind: "note" }],
  [FORM, "payload=5", { payload: "5" }],
  [FORM, "payload=%7Bfragile", { payload: "{fragile" }],
  ["application/x-ndjson", '{"a":1}\r\n\n2\n', [{ a: 1 }, 2]],
  ["application/xml", "<a>1</a>", "<a>1</a>"],
  ['text/plain; charset="windows-1252"', Buffer.from([0x35, 0x80]), "5€"],
  [undefined, '{"a":1}', '{"a":1}'],
  ["image/png", Buffer.from([255, 0]), { type: "image/png", size: 2, base64: "/wA=" }],
  ["application/json", "", ""],
])("%s: %s", async (contentType, body, expected) => {
  expect(await parse(contentType, body)).toEqual(expected);
});

test("multipart fields become an object, with each file in base64", async () => {
  const form = new FormData();
  form.append("tag", "ü");
  form.append("tag", "b");
  form.append("scan", new File([new Uint8Array([255, 0])], "scan.png", { type: "image/png" }));
  const sent = new Response(form);
  expect(await parse(sent.headers.get("content-type") ?? "", Buffer.from(await sent.arrayBuffer()))).toEqual({
    tag: ["ü", "b"],
    scan: { filename: "scan.png", type: "image/png", size: 2, base64: "/wA=" },
  });
});

test.each([
  ["application/json", '{"a":\n1,}', "line 2"],
  ["application/x-ndjson", "1\n{", "line 2"],
  ["application/json", Buffer.from('"Jürgen"', "latin1"), "charset"],
  ["text/plain; charset=runes", "a", "runes"],
  ["multipart/form-data; boundary=x", "no parts", "boundary"],
])("malformed %s is refused with its cause", async (contentType, body, cause) => {
  await expect(parse(contentType, body)).rejects.toMatchObject({
    kind: "malformed",
    message: expect.stringContaining(cause),
  });
});

test("a form reads back whatever names and values it was given", () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("__proto__", "constructor", "a.b", "%41"),
  );
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(text, text), { selector: ([name]) => name }), (pairs) => {
      const parsed = parseForm(new URLSearchParams(pairs).toString());
      expect(new Map(Object.entries(parsed))).toEqual(new Map(pairs));
    }),
    { seed: 1 },
  );
});
