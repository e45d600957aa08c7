import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test("a page of this site is returned to", () => {
  expect(returnPath("/invitations/a-B_9")).toBe("/invitations/a-B_9");
});

test("nothing leads to another site", () => {
  const piece = fc.constantFrom(
    "/",
    "/",
    "\\",
    "\t",
    "\n",
    ".",
    "..",
    "@",
    "%2f",
    "?",
    "https:",
    "other",
    "example.com",
  );
  const property = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    expect(new URL(returnPath(pieces.join("")), "https://portico.example").host).toBe("portico.example");
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});
