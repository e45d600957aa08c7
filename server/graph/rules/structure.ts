import type { Contracts } from "../contract";
import { START_TYPE, type PipelineDocument, type PipelineNode } from "../document";
import { blocking, type Problem } from "../problem";
import type { Tree } from "../tree";
import { nameOf } from "../wording";

/** Every way in which the document isn't one tree under one Start. */
export function structureProblems(document: PipelineDocument, contracts: Contracts, tree: Tree): Problem[] {
  return [
    ...startProblems(document),
    ...parentProblems(document, contracts, tree),
    ...cycleProblems(document, contracts, tree),
  ];
}

function startProblems({ nodes }: PipelineDocument): Problem[] {
  const starts = nodes.filter((node) => node.type === START_TYPE);
  if (starts.length === 0) {
    const fix = 'Add a node of type "start", and link the first node to it.';
    return [blocking("start_count", { message: "The pipeline has no Start.", fix })];
  }
  return starts.slice(1).map((node) =>
    blocking("start_count", {
      node: node.id,
      message: `The pipeline has ${starts.length} Start nodes, and can have only one.`,
      fix: "Move this one's receivers to the first Start, and delete it.",
    }),
  );
}

function parentProblems({ nodes, links }: PipelineDocument, contracts: Contracts, tree: Tree): Problem[] {
  const counts = new Map<string, number>();
  for (const { to } of links) counts.set(to, (counts.get(to) ?? 0) + 1);

  return nodes.flatMap((node) => {
    const count = counts.get(node.id) ?? 0;
    if (node === tree.start && count > 0) {
      const message = "A link leads to Start, where every run begins.";
      return blocking("cycle", { node: node.id, message, fix: "Remove that link." });
    }
    if (count < 2) return [];
    return blocking("multiple_parents", {
      node: node.id,
      message: `${count} links lead to ${nameOf(contracts, node)}, and a node has only one parent.`,
      fix: "Keep one. To go on after several branches, link it to the done output where they split.",
    });
  });
}

/** A depth-first search with a stack of its own: a chain may be 2,000 nodes deep. */
function cycleProblems({ nodes }: PipelineDocument, contracts: Contracts, tree: Tree): Problem[] {
  const problems: Problem[] = [];
  const onPath = new Map<PipelineNode, boolean>();

  for (const root of tree.start ? [tree.start, ...nodes] : nodes) {
    if (onPath.has(root)) continue;
    const path = [{ node: root, next: 0 }];
    onPath.set(root, true);

    for (let top = path.at(-1); top; top = path.at(-1)) {
      const link = tree.linksFrom(top.node.id)[top.next++];
      const child = link && tree.node(link.to);
      if (!child) {
        onPath.set(top.node, false);
        path.pop();
      } else if (!onPath.has(child)) {
        onPath.set(child, true);
        path.push({ node: child, next: 0 });
      } else if (onPath.get(child) && child !== tree.start) {
        problems.push(
          blocking("cycle", {
            node: top.node.id,
            message: `${nameOf(contracts, top.node)} leads back to ${nameOf(contracts, child)}, which makes a cycle.`,
            fix: "Remove that link. To do something again, use a loop node.",
          }),
        );
      }
    }
  }
  return problems;
}
