import { edgeMiddle, outputPoint } from "./geometry";
import type { Card, Edge, Outlet, Point } from "./model";

const REACH = 56;
const PLUS_OFFSET = 31;

/** The edge's middle or the free output that is nearest to a point, if one is within reach. */
export function dropTargetAt(
  cards: Map<string, Card>,
  edges: Iterable<Edge>,
  point: Point,
): { target: Edge | Outlet; point: Point } | undefined {
  const middles = [...edges].flatMap((edge) => {
    const [from, to] = [cards.get(edge.from), cards.get(edge.to)];
    if (!from || !to) return [];
    return [{ target: edge, point: edgeMiddle(from, edge.output, to) }];
  });
  const outlets = [...cards.values()].flatMap((card) =>
    card.outputs
      .filter((output) => output.vacancy)
      .map(({ name }) => {
        const { x, y } = outputPoint(card, name);
        return { target: { from: card.id, output: name }, point: { x: x + PLUS_OFFSET, y } };
      }),
  );

  const distance = (other: { point: Point }) => Math.hypot(other.point.x - point.x, other.point.y - point.y);
  return [...middles, ...outlets]
    .filter((candidate) => distance(candidate) < REACH)
    .sort((a, b) => distance(a) - distance(b))[0];
}
