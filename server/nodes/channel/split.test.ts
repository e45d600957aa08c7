import fc from "fast-check";
import { expect, test } from "vitest";
import { splitText } from "./split";

test("the parts are the text, each fits, and none cuts a code point", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", " ", "\n", ". ", "😀", "👨‍👩‍👧", "\u0301", "я"),
    maxLength: 200,
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 40 }), (whole, limit) => {
      const parts = splitText(whole, limit);
      expect(parts.join("")).toBe(whole);
      expect(parts.filter((part) => part.length > limit || !part.isWellFormed())).toEqual([]);
    }),
    { seed: 5 },
  );
});

test.each([
  ["a paragraph", "One. Two three.\n\nFour. Five six", ["One. Two three.\n\n", "Four. Five six"]],
  ["a sentence", "One two three. Four five six", ["One two three. ", "Four five six"]],
  ["a word", "One two three four five sixteen", ["One two three four five ", "sixteen"]],
  ["a whole emoji", `${"a".repeat(20)}👨‍👩‍👧`, ["a".repeat(20), "👨‍👩‍👧"]],
])("it breaks after %s", (_, text, parts) => {
  expect(splitText(text, 24)).toEqual(parts);
});
