import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { depthOf, JsonError, parseJson, stringifyJson } from "./json";

const BIG = "9007199254740993";

describe("passes unchanged, with or without a 64-bit integer beside it", () => {
  test.each([
    `{"id":${BIG},"low":-9223372036854775808,"safe":9007199254740991}`,
    `{"__proto__":{"admin":true},"constructor":{"prototype":1},"a.b":2}`,
    `{"__proto__":${BIG}}`,
    `{"isLosslessNumber":true,"value":"1"}`,
    `{"toJSON":"x","valueOf":1,"hasOwnProperty":2}`,
    String.raw`["a\u0000b","\ud800","😀"]`,
    String.raw`["${BIG}","\\","\" ${BIG} \\\"",1e+300,0.1]`,
    BIG,
  ])("%s", (text) => {
    for (const json of [text, `[${text},${BIG}]`]) expect(stringifyJson(parseJson(json))).toBe(json);
  });
});

test("only integers that a double would round are bigints", () => {
  expect(parseJson(`[1, 9007199254740991, 9007199254740992, 1e20, ${BIG}.5]`)).toEqual([
    1,
    Number.MAX_SAFE_INTEGER,
    2n ** 53n,
    1e20,
    Number(`${BIG}.5`),
  ]);
});

test("of two equal names, the last holds", () => {
  expect(parseJson(`{"a":${BIG},"a":"x","b":1,"b":${BIG}}`)).toEqual({ a: "x", b: BigInt(BIG) });
});

test("any value comes back as it was written", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.string({ unit: fc.constantFrom('"', "\\", "1", "-", "\0", "\ud800", "é", ",") }),
      fc.bigInt({ min: 2n ** 53n, max: 2n ** 70n }),
      fc.integer(),
      fc.array(tie("value")),
      fc.dictionary(fc.constantFrom("__proto__", "toJSON", '"', "1", BIG), tie("value"), {
        noNullPrototype: true,
      }),
    ),
  }));
  fc.assert(
    fc.property(value, fc.constantFrom(0, 2), (sent, indent) => {
      expect(parseJson(stringifyJson(sent, indent))).toEqual(sent);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("writes dates, leaves out undefined, and refuses a cycle", () => {
  expect(stringifyJson({ at: new Date(0), gone: undefined, id: 1n })).toBe(
    `{"at":"1970-01-01T00:00:00.000Z","id":1}`,
  );
  const cycle: unknown[] = [];
  cycle.push(cycle);
  expect(() => stringifyJson(cycle)).toThrow(TypeError);
});

test.each([
  [`{\n  "token": hunter2\n}`, "The JSON has an unexpected character at line 2, column 12."],
  [`{"a": [1, 2`, "The JSON ends too early at line 1, column 12."],
  [`{"a": 1,}`, "The JSON has an unexpected character at line 1, column 9."],
  [" ", "The JSON is empty."],
  ["[1, 1e999]", "The JSON has too large a number at line 1, column 5. Send it as text."],
])("says where %j is wrong, and quotes none of it", (text, message) => {
  expect(() => parseJson(text)).toThrow(new JsonError(message));
});

test("depth never overflows the stack", () => {
  expect([1, [], [{}], { a: [1, [2]], b: 3 }].map(depthOf)).toEqual([0, 1, 2, 3]);
  expect(depthOf(parseJson("[".repeat(100_000) + BIG + "]".repeat(100_000)))).toBe(100_000);
  expect(() => parseJson("[".repeat(100_000))).toThrow(JsonError);
});

test("a 64-bit integer that is written with a fraction of zeros keeps its digits", () => {
  expect(parseJson(`[${BIG}.0, -${BIG}.00, 2.0]`)).toEqual([BigInt(BIG), -BigInt(BIG), 2]);
});
