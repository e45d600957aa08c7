import { COLUMN_WIDTH } from "@/components/canvas/geometry";
import { outputsOfNode } from "@/components/canvas/pipeline-drawing";
import type { Contracts } from "@/server/graph/contract";
import type { Link, PipelineDocument } from "@/server/graph/document";
import { outputOf, treeOf, type Tree } from "@/server/graph/tree";
import { isArranged, nudge, pinned, separate } from "./arrange";
import { mainOutput } from "./links";

/**
 * Deletes nodes, and closes the gaps: what followed a node now follows its parent. Its other branches stay
 * on the canvas unconnected, since joining them up would run what used to be alternatives. Start stays.
 */
export function removeNodes(before: PipelineDocument, contracts: Contracts, ids: string[]): PipelineDocument {
  const base = isArranged(before) ? pinned(before, contracts) : before;
  const tree = treeOf(base);
  const gone = new Set(ids.filter((id) => tree.node(id) && id !== tree.start?.id));
  if (gone.size === 0) return before;

  const closed: { link: Link; heirs: string[] }[] = [];
  const links = base.links.flatMap((link) => {
    if (gone.has(link.from)) return [];
    if (!gone.has(link.to)) return [link];
    const heirs = heirsOf(tree, contracts, link.to, gone).filter((heir) => heir !== link.from);
    closed.push({ link, heirs });
    return heirs.map((to) => ({ ...link, to }));
  });

  let document = { nodes: base.nodes.filter((node) => !gone.has(node.id)), links };
  if (!isArranged(base)) return document;
  for (const { link, heirs } of closed) document = pullBack(document, contracts, tree, link.to, heirs);
  return document;
}

/** The surviving nodes that take a deleted one's place, in running order. */
function heirsOf(tree: Tree, contracts: Contracts, id: string, gone: Set<string>): string[] {
  const heirs: string[] = [];
  const seen = new Set<string>();
  const pending = [id];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (seen.has(next)) continue;
    seen.add(next);
    if (gone.has(next)) pending.push(...successorsOf(tree, contracts, next).toReversed());
    else heirs.push(next);
  }
  return heirs;
}

/** The children of its main output, or of the only output in use unless that is the one for errors. */
function successorsOf(tree: Tree, contracts: Contracts, id: string): string[] {
  const node = tree.node(id);
  if (!node) return [];
  const catching = outputsOfNode(contracts, node).find((output) => output.catches)?.name;
  const used = new Set(tree.linksFrom(id).map(outputOf));
  const [only, ...others] = [...used].filter((output) => output !== catching);
  return tree.children(id, only !== undefined && others.length === 0 ? only : mainOutput(contracts, node));
}

function pullBack(
  document: PipelineDocument,
  contracts: Contracts,
  old: Tree,
  deleted: string,
  heirs: string[],
) {
  if (heirs.length === 0) return document;
  const xOf = (id: string) => old.node(id)?.position?.x ?? 0;
  const gap = Math.min(...heirs.map(xOf)) - xOf(deleted);
  if (gap < COLUMN_WIDTH / 2) return document;

  const tree = treeOf(document);
  const moving = heirs.flatMap((heir) => tree.subtree(heir));
  return separate(nudge(document, contracts, moving, { x: -gap, y: 0 }), contracts, moving);
}
