import fc from "fast-check";
import { expect, test } from "vitest";
import { boxOf, inflate, overlaps } from "@/components/canvas/geometry";
import { layOutStacks } from "./layout";

const single = (id: string) => ({ id, cards: [id] });

test("a helper stands to the right of the bots that share it, level with the middle one", () => {
  const arrows = ["a", "b", "c"].map((from) => ({ from, to: "helper" }));
  const positions = layOutStacks(["helper", "a", "b", "c"].map(single), arrows);
  expect(positions.get("helper")?.x).toBeGreaterThan(positions.get("a")?.x ?? Infinity);
  expect(positions.get("helper")?.y).toBe(positions.get("b")?.y);
});

test("whatever the routes, loops too, every card is placed and no two frames touch", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 15 });
  const property = fc.property(sizes, fc.array(fc.tuple(fc.nat(), fc.nat())), (counts, ends) => {
    const stacks = counts.map((length, n) => ({
      id: `${n}`,
      cards: Array.from({ length }, (_, m) => `${n}/${m}`),
    }));
    const cards = stacks.flatMap((stack) => stack.cards);
    const arrows = ends.map(([from, to]) => ({
      from: cards[from % cards.length]!,
      to: cards[to % cards.length]!,
    }));
    const positions = layOutStacks(stacks, arrows);

    const frameOf = (id: string) => inflate(boxOf({ outputs: [], position: positions.get(id)! }), 40);
    expect([...positions.keys()].sort()).toEqual(cards.toSorted());
    for (const stack of stacks) {
      const others = cards.filter((id) => !stack.cards.includes(id));
      expect(others.filter((id) => stack.cards.some((own) => overlaps(frameOf(own), frameOf(id))))).toEqual(
        [],
      );
    }
  });
  fc.assert(property, { seed: 6 });
});
