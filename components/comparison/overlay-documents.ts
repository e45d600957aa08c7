import type { DiffState } from "@/components/canvas/model";
import { linkId } from "@/components/canvas/pipeline-drawing";
import type { Diff } from "@/server/graph/diff";
import type { Link, PipelineDocument } from "@/server/graph/document";
import { outputOf, treeOf, type Tree } from "@/server/graph/tree";

export interface Overlay {
  /** The newer document, with what it lost put back. */
  document: PipelineDocument;
  nodes: Map<string, DiffState>;
  /** By `linkId`. */
  links: Map<string, "added" | "removed">;
}

export function overlayDocuments(from: PipelineDocument, to: PipelineDocument, diff: Diff): Overlay {
  const nodes: Overlay["nodes"] = new Map();
  for (const state of ["added", "removed", "changed"] as const) {
    for (const { id } of diff.nodes[state]) nodes.set(id, state);
  }
  const links: Overlay["links"] = new Map();
  for (const state of ["added", "removed"] as const) {
    for (const link of diff.links[state]) links.set(linkId(link), state);
  }

  // A removed node's place may have been taken, so it is laid out again.
  const removed = from.nodes
    .filter((node) => nodes.get(node.id) === "removed")
    .map((node) => ({ ...node, position: undefined }));
  const tree = treeOf(to);
  const cut = diff.links.removed.filter((link) => !runsThroughAdded(tree, nodes, link));
  const document = { nodes: [...to.nodes, ...removed], links: [...to.links, ...cut] };
  return { document, nodes, links };
}

/** Nodes were put into this link. Drawn, it would lie over the links that took its place. */
function runsThroughAdded(tree: Tree, states: Overlay["nodes"], link: Link): boolean {
  const passed = new Set<string>();
  let above = tree.parentLink(link.to);
  while (above && states.get(above.from) === "added" && !passed.has(above.from)) {
    passed.add(above.from);
    above = tree.parentLink(above.from);
  }
  return above?.from === link.from && outputOf(above) === outputOf(link);
}
