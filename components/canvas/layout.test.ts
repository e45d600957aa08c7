import fc from "fast-check";
import { expect, test } from "vitest";
import { boxOf, COLUMN_WIDTH, overlaps } from "./geometry";
import { layOut, type Unplaced } from "./layout";
import type { Connection, Point } from "./model";

function card(id: string, rows = 0, position?: Point): Unplaced {
  const labelled = Array.from({ length: rows }, (_, row) => ({
    name: `r${row}`,
    label: `r${row}`,
    style: "route" as const,
  }));
  return { id, position, outputs: [{ name: "next", style: "plain" }, ...labelled] };
}

function overlapping(cards: Unplaced[], edges: Connection[]): string[] {
  const positions = layOut(cards, edges);
  const boxes = cards.map((each) => ({
    id: each.id,
    ...boxOf({ ...each, position: positions.get(each.id)! }),
  }));
  return boxes.flatMap((a, index) =>
    boxes
      .slice(0, index)
      .filter((b) => overlaps(a, b))
      .map((b) => `${a.id} ${b.id}`),
  );
}

const graphs = fc
  .array(fc.record({ rows: fc.nat(4), parent: fc.option(fc.nat(), { freq: 8 }), output: fc.nat(5) }), {
    minLength: 1,
    maxLength: 40,
  })
  .map((seeds) => ({
    cards: seeds.map(({ rows }, index) => card(`c${index}`, rows)),
    // Any card may be the parent, so there are cycles too.
    edges: seeds.flatMap(({ parent, output }, index) =>
      parent === null ? [] : [{ from: `c${parent % seeds.length}`, output: `r${output}`, to: `c${index}` }],
    ),
  }));

test("no two cards overlap, in any forest or with cycles", () => {
  fc.assert(
    fc.property(graphs, ({ cards, edges }) => void expect(overlapping(cards, edges)).toEqual([])),
    { seed: 1 },
  );
});

test("a chain of 2,000 is one straight line", () => {
  const cards = Array.from({ length: 2000 }, (_, index) => card(`c${index}`));
  const edges = cards.slice(1).map(({ id }, index) => ({ from: `c${index}`, output: "next", to: id }));
  expect(layOut(cards, edges).get("c1999")).toEqual({ x: 1999 * COLUMN_WIDTH, y: 0 });
});

test("children are stacked in the order of their outputs, whatever the order of the edges", () => {
  const edges = [
    { from: "root", output: "r1", to: "lower" },
    { from: "root", output: "r0", to: "upper" },
  ];
  const positions = layOut([card("root", 2), card("lower"), card("upper")], edges);
  expect(positions.get("upper")!.y).toBeLessThan(positions.get("lower")!.y);
});

test("a placed card stays, and a new one goes beside its parent without covering another", () => {
  const cards = [card("root", 0, { x: 8, y: 8 }), card("other", 0, { x: 300, y: 0 }), card("new")];
  const edges = [{ from: "root", output: "next", to: "new" }];
  expect(layOut(cards, edges).get("root")).toEqual({ x: 8, y: 8 });
  expect(layOut(cards, edges).get("new")?.x).toBe(8 + COLUMN_WIDTH);
  expect(overlapping(cards, edges)).toEqual([]);
});
