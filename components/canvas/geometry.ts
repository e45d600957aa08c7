import type { Box, Card, CardOutput, Point } from "./model";

export const CARD_WIDTH = 224;
export const HEADER_HEIGHT = 64;
export const ROW_HEIGHT = 24;
export const INPUT_Y = HEADER_HEIGHT / 2;
export const COLUMN_WIDTH = CARD_WIDTH + 96;
export const ROW_GAP = 40;
export const GRID = 8;
export const ROWS_PADDING = 4;
const TURN = 56;

type Shaped = Pick<Card, "outputs" | "parts">;

function rowsOf(card: Shaped): CardOutput[] {
  return card.outputs.filter((output) => output.label !== undefined);
}

export function heightOf(card: Shaped): number {
  const rows = Math.max(rowsOf(card).length, card.parts?.length ?? 0);
  return rows === 0 ? HEADER_HEIGHT : HEADER_HEIGHT + rows * ROW_HEIGHT + 2 * ROWS_PADDING;
}

/** How far below the card's top an output sits. */
export function outputY(card: Shaped, name: string): number {
  const row = rowsOf(card).findIndex((output) => output.name === name);
  return row < 0 ? INPUT_Y : HEADER_HEIGHT + ROWS_PADDING + (row + 0.5) * ROW_HEIGHT;
}

export function outputPoint(card: Card, name: string): Point {
  return { x: card.position.x + CARD_WIDTH, y: card.position.y + outputY(card, name) };
}

export function inputPoint(card: Card): Point {
  return { x: card.position.x, y: card.position.y + INPUT_Y };
}

export function boxOf(card: Shaped & { position: Point }): Box {
  return { ...card.position, width: CARD_WIDTH, height: heightOf(card) };
}

export function centreOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function boxBetween(a: Point, b: Point): Box {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x),
    height: Math.abs(a.y - b.y),
  };
}

/** The middle of the edge from that output of one card to another card. */
export function edgeMiddle(from: Card, output: string, to: Card): Point {
  return middleBetween(outputPoint(from, output), inputPoint(to));
}

export function boundsOf(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const left = Math.min(...boxes.map((box) => box.x));
  const top = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return boxBetween({ x: left, y: top }, { x: right, y: bottom });
}

export function inflate(box: Box, margin: number): Box {
  return {
    x: box.x - margin,
    y: box.y - margin,
    width: box.width + 2 * margin,
    height: box.height + 2 * margin,
  };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function snap(value: number): number {
  // Adding zero turns -0, which JSON can't hold, into 0.
  return Math.round(value / GRID) * GRID + 0;
}

/** The first place at or below `box` where it touches none of `taken`. */
export function freePlace(box: Box, taken: Box[]): Point {
  const column = taken
    .filter((other) => other.x < box.x + box.width && box.x < other.x + other.width)
    .sort((a, b) => a.y - b.y);
  let { y } = box;
  for (const other of column) {
    if (overlaps({ ...box, y }, inflate(other, ROW_GAP / 2))) y = other.y + other.height + ROW_GAP;
  }
  return { x: box.x, y };
}

function leadsBack(from: Point, to: Point): boolean {
  return to.x < from.x - GRID;
}

/** Halfway between its ends, unless it leads back and there is no room between the cards: then it passes below. */
function middleBetween(from: Point, to: Point): Point {
  const middle = centreOf(boxBetween(from, to));
  const blocked = leadsBack(from, to) && Math.abs(to.y - from.y) < HEADER_HEIGHT + ROW_GAP;
  return blocked ? { ...middle, y: Math.max(from.y, to.y) + INPUT_Y + ROW_GAP / 2 } : middle;
}

export function curveBetween(from: Point, to: Point): string {
  if (leadsBack(from, to)) {
    const { y } = middleBetween(from, to);
    const out = `C ${from.x + TURN} ${from.y} ${from.x + TURN} ${y} ${from.x} ${y}`;
    return `M ${from.x} ${from.y} ${out} L ${to.x} ${y} C ${to.x - TURN} ${y} ${to.x - TURN} ${to.y} ${to.x} ${to.y}`;
  }
  const reach = Math.max((to.x - from.x) / 2, TURN / 2);
  return `M ${from.x} ${from.y} C ${from.x + reach} ${from.y} ${to.x - reach} ${to.y} ${to.x} ${to.y}`;
}
