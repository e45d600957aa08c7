import { expect, test } from "vitest";
import { edgesOf, linkId, placeNodes } from "@/components/canvas/pipeline-drawing";
import { contracts } from "@/server/contracts";
import { diffDocuments } from "@/server/graph/diff";
import { overlayDocuments } from "./overlay-documents";

function leadingTo(id: string) {
  const nodes = [
    { id: "start", type: "start", position: { x: 0, y: 0 } },
    { id, type: "respond", position: { x: 320, y: 0 } },
  ];
  return { nodes, links: [{ from: "start", to: id }] };
}

test("a replaced node is drawn beside its successor, and their links aren't numbered as siblings", () => {
  const [from, to] = [leadingTo("old"), leadingTo("new")];
  const overlay = overlayDocuments(from, to, diffDocuments(from, to));
  const placed = placeNodes(overlay.document, contracts());
  expect(placed.get("old")?.position).not.toEqual(placed.get("new")?.position);

  const edges = edgesOf(overlay.document.links, placed, (link) => overlay.links.get(linkId(link)));
  expect(edges.map(({ to, mark, label }) => [to, mark, label])).toEqual([
    ["new", "added", undefined],
    ["old", "removed", undefined],
  ]);
});

test("a link that a node was put into isn't drawn over the two that replace it", () => {
  const [first, added, last] = [
    { id: "a", type: "set" },
    { id: "n", type: "set" },
    { id: "b", type: "set" },
  ];
  const before = { nodes: [first, last], links: [{ from: "a", to: "b" }] };
  const after = {
    nodes: [first, added, last],
    links: [
      { from: "a", to: "n" },
      { from: "n", to: "b" },
    ],
  };
  expect(overlayDocuments(before, after, diffDocuments(before, after)).document.links).toEqual(after.links);
});
