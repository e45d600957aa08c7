import { expect, it } from "vitest";
import { documentOf, drawSet, drawStart } from "@/tests/support/documents";
import { linkFault } from "./tree";

const document = documentOf(drawStart(drawSet("a", {})), drawSet("top", {}, drawSet("low", {})));

it.each([
  ["a", "a", "itself"],
  ["top", "start", "Start"],
  ["low", "top", "cycle"],
  ["low", "a", "already has a parent"],
  ["a", "ghost", "each end"],
])("refuses a link from %s to %s", (from, to, reason) => {
  expect(linkFault(document, { from, to })).toContain(reason);
});

it("allows a link to a node that has no parent", () => {
  expect(linkFault(document, { from: "a", to: "top" })).toBeUndefined();
});
