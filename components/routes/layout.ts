import { CARD_WIDTH, HEADER_HEIGHT, snap } from "@/components/canvas/geometry";
import type { Point } from "@/components/canvas/model";

/** One pipeline's mirrors, top to bottom. */
export interface Stack {
  id: string;
  cards: string[];
}

interface Arrow {
  from: string;
  to: string;
}

/** Stacks that arrows join, in columns from senders to recipients. */
interface Island {
  columns: Stack[][];
  width: number;
  height: number;
}

const CARD_PITCH = HEADER_HEIGHT + 40;
const STACK_GAP = 72;
const COLUMN_PITCH = CARD_WIDTH + 256;
const ISLAND_GAP = 32;
/** About a window's, so that fitting the map wastes little of it. */
const ASPECT = 1.4;

/** A position for every card. The arrows are between cards. */
export function layOutStacks(stacks: Stack[], arrows: Arrow[]): Map<string, Point> {
  const islands = islandsOf(stacks, arrows);
  const area = sum(islands.map(({ width, height }) => width * (height + ISLAND_GAP)));
  const rowWidth = Math.max(Math.sqrt(area * ASPECT), 2 * COLUMN_PITCH);

  const positions = new Map<string, Point>();
  let [x, y, rowHeight] = [0, 0, 0];
  for (const island of islands) {
    if (x > 0 && x + island.width > rowWidth) [x, y, rowHeight] = [0, y + rowHeight + ISLAND_GAP, 0];
    place(island, { x, y }, positions);
    x += island.width;
    rowHeight = Math.max(rowHeight, island.height);
  }
  return positions;
}

function place({ columns, height }: Island, corner: Point, positions: Map<string, Point>): void {
  for (const [index, column] of columns.entries()) {
    let y = corner.y + snap((height - heightOf(column)) / 2);
    for (const { cards } of column) {
      for (const id of cards) {
        positions.set(id, { x: corner.x + index * COLUMN_PITCH, y });
        y += CARD_PITCH;
      }
      y += STACK_GAP;
    }
  }
}

function islandsOf(stacks: Stack[], arrows: Arrow[]): Island[] {
  const stackOf = new Map(stacks.flatMap((stack) => stack.cards.map((card) => [card, stack] as const)));
  const senders = new Map(stacks.map((stack) => [stack, new Set<Stack>()]));
  const neighbours = new Map(stacks.map((stack) => [stack, new Set<Stack>()]));
  // In the order of their senders' cards, so that fewer of them cross.
  const order = new Map([...stackOf.keys()].map((card, index) => [card, index]));
  for (const arrow of arrows.toSorted((a, b) => (order.get(a.from) ?? 0) - (order.get(b.from) ?? 0))) {
    const [from, to] = [stackOf.get(arrow.from), stackOf.get(arrow.to)];
    if (!from || !to || from === to) continue;
    senders.get(to)?.add(from);
    neighbours.get(to)?.add(from);
    neighbours.get(from)?.add(to);
  }

  const unplaced = new Set(stacks);
  const islands: Island[] = [];
  for (const first of unplaced) {
    // A Set's iteration reaches the members that are added during it, and neighbours end up side by side.
    const joined = new Set([first]);
    for (const stack of joined) for (const next of neighbours.get(stack) ?? []) joined.add(next);
    for (const stack of joined) unplaced.delete(stack);

    const columns = columnsOf([...joined], senders);
    islands.push({
      columns,
      width: columns.length * COLUMN_PITCH,
      height: Math.max(...columns.map(heightOf)),
    });
  }
  return islands;
}

/** Each stack goes to the right of all that send to it. A loop is cut at its first stack. */
function columnsOf(joined: Stack[], senders: Map<Stack, Set<Stack>>): Stack[][] {
  const left = new Set(joined);
  const columns: Stack[][] = [];
  while (left.size > 0) {
    const free = [...left].filter((stack) => ![...(senders.get(stack) ?? [])].some((each) => left.has(each)));
    const column = free.length > 0 ? free : [...left].slice(0, 1);
    for (const stack of column) left.delete(stack);
    columns.push(column);
  }
  return columns;
}

function heightOf(column: Stack[]): number {
  return sum(column.map(({ cards }) => cards.length * CARD_PITCH + STACK_GAP));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
