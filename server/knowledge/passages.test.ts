import fc from "fast-check";
import { expect, test } from "vitest";
import type { Format } from "./file";
import { LONGEST_PASSAGE, passagesOf } from "./passages";

const cut = (text: string, format: Format = "markdown") => [...passagesOf({ format, text })];
const outline = (text: string) => cut(text).map((passage) => [passage.heading, passage.text]);

test("a passage keeps the headings that it stands under", () => {
  expect(
    outline(
      "Intro\r\n# Shop\r\n## Refunds ##\r\nOne.\r\n\r\nTwo.\r\n\r\nTaxes\r\n-----\r\nThree.\r\n# Jobs\r\nFour.",
    ),
  ).toEqual([
    ["", "Intro"],
    ["Shop › Refunds", "One.\n\nTwo."],
    ["Shop › Taxes", "Three."],
    ["Jobs", "Four."],
  ]);
});

test("a heading is one with a no-break space after its mark, or with spaces after its underline", () => {
  expect(outline("#\u00a0Shop\nTaxes  \n-----  \nOne.")).toEqual([["Shop › Taxes", "One."]]);
});

test("a comment in a code block is no heading, and a heading with nothing under it isn't lost", () => {
  expect(outline("# Install\n```\n# as root\nmake\n```\n# Closed on Sundays\n# Last")).toEqual([
    ["Install", "```\n# as root\nmake\n```"],
    ["Closed on Sundays", "Closed on Sundays"],
    ["Last", "Last"],
  ]);
});

test("a PDF's passages know their page, and a heading carries over to the next", () => {
  const passages = cut("# Terms\nOne.\n\f\n\n\f\nThree.", "pdf");
  expect(passages.map(({ page, heading }) => [page, heading])).toEqual([
    [1, "Terms"],
    [3, "Terms"],
  ]);
});

test("a long paragraph is cut between sentences, and leaves no scrap", () => {
  const passages = cut("This sentence has a few words in it. ".repeat(100));
  expect(passages.length).toBeGreaterThan(2);
  for (const { text } of passages) expect(text).toMatch(/^This.{300,}it\.$/);
});

test("cutting loses no letter, and every passage fits and can be stored", () => {
  const piece = fc.constantFrom(
    "word",
    "слово",
    "𝒳".repeat(700),
    " ",
    ". ",
    "\n",
    "\r\n\r\n",
    "\0",
    "\ud800 ",
  );
  const letters = (text: string) => text.replace(/\P{L}/gu, "");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 200, size: "max" }), (pieces) => {
      const texts = cut(pieces.join("")).map(({ text }) => text);
      expect(letters(texts.join(""))).toBe(letters(pieces.join("")));
      for (const text of texts) {
        expect(text.length).toBeLessThanOrEqual(LONGEST_PASSAGE);
        expect(text.isWellFormed() && !text.includes("\0")).toBe(true);
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

test("a file of countless empty headings is refused, and not read to its end", () => {
  expect(() => cut("# !\n".repeat(200_001))).toThrow("more than 200,000 headings");
});
