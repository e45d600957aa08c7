import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import { treeOf, type Tree } from "@/server/graph/tree";

type Position = NonNullable<PipelineNode["position"]>;

/**
 * Keeps the draft's arrangement, which is its builders' work. Nodes put in before another take its place, and
 * push it and all below it along. A branch that hangs elsewhere now loses its positions, to be laid out there.
 */
export function arrangedLike(draft: PipelineDocument, document: PipelineDocument): PipelineDocument {
  const [old, tree] = [treeOf(draft), treeOf(document)];
  const shifts = new Map<string, number>();
  const positions = new Map<string, Position | undefined>();

  const roots = document.nodes.filter(({ id }) => !tree.parentLink(id));
  for (const id of roots.flatMap((root) => tree.subtree(root.id))) {
    if (!old.node(id)) continue;
    const { anchor, passed: inserted } = nearestAbove(tree, id, old);
    const stayed = anchor === nearestAbove(old, id, tree).anchor;
    const inherited = anchor === undefined ? 0 : shifts.get(anchor);
    const was = old.node(id)?.position;
    const step = inserted.length > 0 ? distanceFromParent(old, id) : 0;
    positions.set(id, undefined);
    if (!stayed || inherited === undefined || step === undefined) continue;

    shifts.set(id, inherited + inserted.length * step);
    if (!was) continue;
    for (const [index, each] of [...inserted.toReversed(), id].entries()) {
      if (!positions.get(each)) positions.set(each, { x: was.x + inherited + index * step, y: was.y });
    }
  }

  const nodes = document.nodes.map((node) => {
    if (!positions.has(node.id)) return node;
    const { position: _sent, ...rest } = node;
    const position = positions.get(node.id);
    return position ? { ...rest, position } : rest;
  });
  return { ...document, nodes };
}

/** The nearest ancestor that the other tree has too, and those on the way up to it. */
function nearestAbove(tree: Tree, id: string, other: Tree): { anchor?: string; passed: string[] } {
  const passed = new Set<string>();
  let anchor = tree.parentLink(id)?.from;
  while (anchor !== undefined && !other.node(anchor) && !passed.has(anchor)) {
    passed.add(anchor);
    anchor = tree.parentLink(anchor)?.from;
  }
  return { anchor, passed: [...passed] };
}

function distanceFromParent(tree: Tree, id: string): number | undefined {
  const own = tree.node(id)?.position;
  const parents = tree.node(tree.parentLink(id)?.from ?? "")?.position;
  return own && parents && own.x > parents.x ? own.x - parents.x : undefined;
}
