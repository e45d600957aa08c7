import { boxOf, COLUMN_WIDTH, freePlace, heightOf, INPUT_Y, outputY, ROW_GAP, snap } from "./geometry";
import type { Box, CardOutput, CardPart, Connection, Point } from "./model";

export interface Unplaced {
  id: string;
  outputs: CardOutput[];
  parts?: CardPart[];
  position?: Point;
}

interface Branch {
  card: Unplaced;
  parent?: Branch;
  /** The height, on its parent, of the output that it hangs from. */
  outputY: number;
  children: Branch[];
  /** Its top, from its parent's top. */
  offset: number;
  /** The band that it and its descendants fill, from its own top. */
  top: number;
  bottom: number;
}

/**
 * A position for every card. One that has its own keeps it; the others form trees from left to right, each
 * subtree in a band of its own, so that edges never cross. Nothing recurses, as a chain may be thousands long.
 */
export function layOut(cards: Unplaced[], connections: Connection[]): Map<string, Point> {
  const branches = forestOf(cards, connections);
  for (const branch of branches.toReversed()) stackChildren(branch);

  const positions = new Map<string, Point>();
  const taken: Box[] = [];
  for (const { id, outputs, parts, position } of cards) {
    if (!position) continue;
    positions.set(id, position);
    taken.push(boxOf({ outputs, parts, position }));
  }

  const mayCollide = taken.length > 1;
  let floor = Math.max(-ROW_GAP, ...taken.map((box) => box.y + box.height));
  for (const { card, parent, offset, top } of branches) {
    if (card.position) continue;
    const origin = parent && positions.get(parent.card.id);
    const rootY = positions.size === 0 ? 0 : floor + ROW_GAP - top;
    const wanted = origin ? { x: origin.x + COLUMN_WIDTH, y: origin.y + offset } : { x: 0, y: rootY };
    const box = boxOf({ ...card, position: wanted });
    const position = mayCollide ? freePlace(box, taken) : wanted;
    positions.set(card.id, position);
    taken.push({ ...box, ...position });
    floor = Math.max(floor, position.y + box.height);
  }
  return positions;
}

/** Tree by tree, parents before children. An edge that would close a cycle or add a parent is left out. */
function forestOf(cards: Unplaced[], connections: Connection[]): Branch[] {
  const unvisited = new Map(cards.map((card) => [card.id, card]));
  const leaving = new Map<string, Connection[]>(cards.map((card) => [card.id, []]));
  for (const connection of connections) leaving.get(connection.from)?.push(connection);
  const hasParent = new Set(connections.map((connection) => connection.to));

  const forest: Branch[] = [];
  for (const root of [...cards.filter((card) => !hasParent.has(card.id)), ...cards]) {
    if (!unvisited.delete(root.id)) continue;
    const tree = [branchOf(root, undefined, 0)];
    for (const parent of tree) {
      for (const { output, to } of leaving.get(parent.card.id) ?? []) {
        const card = unvisited.get(to);
        if (!card) continue;
        unvisited.delete(to);
        parent.children.push(branchOf(card, parent, outputY(parent.card, output)));
      }
      parent.children.sort((a, b) => a.outputY - b.outputY);
      tree.push(...parent.children);
    }
    forest.push(...tree);
  }
  return forest;
}

function branchOf(card: Unplaced, parent: Branch | undefined, y: number): Branch {
  return { card, parent, outputY: y, children: [], offset: 0, top: 0, bottom: heightOf(card) };
}

function stackChildren(branch: Branch): void {
  const first = branch.children[0];
  const last = branch.children.at(-1);
  if (!first || !last) return;

  let floor = 0;
  for (const child of branch.children) {
    child.offset = floor - child.top;
    floor = child.offset + child.bottom + ROW_GAP;
  }

  // The main line stays straight. Labelled outputs fan out evenly, unless that would just miss the line.
  const centred = (first.outputY + last.outputY - first.offset - last.offset) / 2 - INPUT_Y;
  const nearlyLevel = Math.abs(first.offset + centred) < ROW_GAP;
  const shift = first.outputY === INPUT_Y || nearlyLevel ? -first.offset : snap(centred);
  for (const child of branch.children) child.offset += shift;
  branch.top = Math.min(branch.top, first.offset + first.top);
  branch.bottom = Math.max(branch.bottom, last.offset + last.bottom);
}
