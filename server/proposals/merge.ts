import type { Value } from "@/server/expressions/value";
import type { Link, PipelineDocument, PipelineNode } from "@/server/graph/document";
import { sameValue } from "@/server/graph/same-value";
import { outputOf } from "@/server/graph/tree";

export type Merged = { document: PipelineDocument } | { conflicts: string[] };

/** Carries what `proposed` changed in `base` over to `draft`, unless both changed one node or its links. */
export function mergeChange(
  base: PipelineDocument,
  proposed: PipelineDocument,
  draft: PipelineDocument,
): Merged {
  const sides = { base, proposed, draft };
  const nodes = mergeById(sides, nodesById, contentOf);
  const outgoing = mergeById(sides, linksByParent, (links) => links.map((link) => [outputOf(link), link.to]));

  const links = [...outgoing.merged.values()].flat();
  const conflicts = new Set([...nodes.conflicts, ...outgoing.conflicts]);
  const children = new Set<string>();
  for (const { from, to } of links) {
    if (!nodes.merged.has(from)) conflicts.add(from);
    if (!nodes.merged.has(to) || children.has(to)) conflicts.add(to);
    children.add(to);
  }
  if (conflicts.size > 0) return { conflicts: [...conflicts] };
  return { document: { nodes: [...nodes.merged.values()], links } };
}

function mergeById<Part>(
  sides: Record<"base" | "proposed" | "draft", PipelineDocument>,
  partsOf: (document: PipelineDocument) => Map<string, Part>,
  valueOf: (part: Part) => Value,
) {
  const same = (one: Part | undefined, other: Part | undefined) =>
    sameValue(one && valueOf(one), other && valueOf(other));
  const [base, proposed, merged] = [partsOf(sides.base), partsOf(sides.proposed), partsOf(sides.draft)];
  const conflicts: string[] = [];

  for (const id of new Set([...base.keys(), ...proposed.keys()])) {
    const wanted = proposed.get(id);
    if (same(base.get(id), wanted) || same(merged.get(id), wanted)) continue;
    if (!same(base.get(id), merged.get(id))) conflicts.push(id);
    else if (wanted) merged.set(id, wanted);
    else merged.delete(id);
  }
  return { merged, conflicts };
}

function nodesById({ nodes }: PipelineDocument): Map<string, PipelineNode> {
  return new Map(nodes.map((node) => [node.id, node]));
}

function linksByParent({ links }: PipelineDocument): Map<string, Link[]> {
  const byParent = new Map<string, Link[]>();
  for (const link of links) {
    const siblings = byParent.get(link.from);
    if (siblings) siblings.push(link);
    else byParent.set(link.from, [link]);
  }
  return byParent;
}

/** All of a node but where it lies. */
export function contentOf({ id, type, label, config, sample }: PipelineNode): Value {
  return [id, type, label ?? "", config ?? null, sample ?? null];
}
