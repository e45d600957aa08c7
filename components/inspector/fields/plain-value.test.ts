import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlain, spellPlain } from "./plain-value";

test.each([
  ["5", 5],
  ["-1.50", -1.5],
  ["true", true],
  ["null", null],
  ["9007199254740993", 9007199254740993n],
  ['"5"', "5"],
  ['""', ""],
  ["007", "007"],
  ["5 apples", "5 apples"],
  ["1e5", "1e5"],
  ['"Hello"', '"Hello"'],
  ['{"a": 1}', '{"a": 1}'],
])("typing %s gives %o", (text, value) => {
  expect(readPlain(text)).toBe(value);
});

test("each value is spelled so that it reads back as itself", () => {
  const tricky = fc
    .array(fc.constantFrom('"', "5", "0", ".", "-", "true", "e", "+", " "))
    .map((parts) => parts.join(""));
  const number = fc
    .double({ noNaN: true, noDefaultInfinity: true })
    .filter((n) => !Object.is(n, -0) && !/^-?\d{16,}$/.test(String(n)));
  fc.assert(
    fc.property(fc.oneof(tricky, fc.string(), number, fc.boolean()), (value) => {
      expect(readPlain(spellPlain(value))).toBe(value);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
