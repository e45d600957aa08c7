import fc from "fast-check";
import { expect, test } from "vitest";
import { scrubber } from "./scrub";

const secrets = fc.string({ unit: fc.constantFrom(...'abXY09+/=&?"\\ ü😀.*('), minLength: 8, maxLength: 40 });

const spellings: Record<string, (text: string) => string> = {
  plain: (text) => text,
  json: (text) => JSON.stringify(text),
  url: (text) => encodeURIComponent(text),
  form: (text) => new URLSearchParams({ q: text }).toString(),
  hex: (text) => Buffer.from(text).toString("hex"),
  base64: (text) => Buffer.from(text).toString("base64"),
  base64url: (text) => Buffer.from(text).toString("base64url"),
};

test.for(Object.entries(spellings))(
  "a secret is scrubbed from %s text, wherever it stands in it",
  ([, spell]) => {
    const around = fc.string({ unit: fc.constantFrom(..."mn:"), maxLength: 5 });
    fc.assert(
      fc.property(secrets, around, around, (secret, before, after) => {
        const echo = spell(before + secret + after);
        const scrubbed = scrubber([secret])(echo);
        expect(scrubbed).toContain("[secret]");
        expect(scrubbed.replace("[secret]", "").length).toBeLessThan(echo.length - secret.length + 6);
      }),
      { seed: 1 },
    );
  },
);

test("names, nested values and numbers are scrubbed, and the rest is left as it is", () => {
  const scrub = scrubber(["424242"]);
  expect(scrub({ "key 424242": [424242, 42, null, { big: 9007199254740993n }] })).toEqual({
    "key [secret]": ["[secret]", 42, null, { big: 9007199254740993n }],
  });
});

test("a value that holds no secret isn't copied", () => {
  const value = { rows: [{ name: "plain" }] };
  expect(scrubber(["424242"])(value)).toBe(value);
});

test("the longest secret that can be saved is scrubbed", () => {
  const secret = "ü/".repeat(8192);
  const echo = `${secret} ${Buffer.from(secret).toString("hex")}`;
  expect(scrubber([secret])(echo)).toBe("[secret] [secret]");
});
