import fc from "fast-check";
import { expect, test } from "vitest";
import { findLinks } from "./links";

test.each([
  ["See https://example.com/a?b=1.", ["https://example.com/a?b=1"]],
  [
    "[Terms](https://example.com/terms), (or http://example.com)",
    ["https://example.com/terms", "http://example.com"],
  ],
  ["https://example.com/Bicycle_(film)", ["https://example.com/Bicycle_(film)"]],
  ["javascript:alert(1) [x](javascript:alert(1)) data:text/html,x", []],
  ["https://bank.example@other.example https://", []],
])("%s has these links", (text, links) => {
  expect(findLinks(text).flatMap(({ href }) => href ?? [])).toEqual(links);
});

test("no text is lost, and a link shows the web address that it leads to", () => {
  const unit = fc.constantFrom("https://", "javascript:", "a.example", "/", " ", "(", ")", ".", "<", "@");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const pieces = findLinks(text);
      expect(pieces.map((piece) => piece.text).join("")).toBe(text);
      expect(
        pieces.filter(({ href, text }) => href && (href !== text || !href.startsWith("https://"))),
      ).toEqual([]);
    }),
    { seed: 5 },
  );
});
