import type { Card, Connection } from "./model";

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function directionOf(key: string): [number, number] | undefined {
  return directions[key];
}

/** The card that an arrow key leads to: left and right follow edges; otherwise the nearest one that way. */
export function neighbourOf(
  cards: Card[],
  edges: Connection[],
  from: Card,
  [dx, dy]: [number, number],
): string | undefined {
  const parent = dx < 0 ? edges.find((edge) => edge.to === from.id)?.from : undefined;
  const child = dx > 0 ? edges.find((edge) => edge.from === from.id)?.to : undefined;
  if (parent ?? child) return parent ?? child;

  const candidates = cards.flatMap(({ id, position }) => {
    const x = position.x - from.position.x;
    const y = position.y - from.position.y;
    const ahead = x * dx + y * dy;
    const aside = Math.abs(x * dy + y * dx);
    return ahead > 0 ? [{ id, distance: ahead + 3 * aside }] : [];
  });
  return candidates.sort((a, b) => a.distance - b.distance)[0]?.id;
}
