import { expect, test } from "vitest";
import { sliceTrace } from "./slice";
import type { Step } from "./step";
import { turnsAt, writeTurns } from "./turns";

function step(node: string, place?: string, more: Partial<Step> = {}): Step {
  return { node, place, status: "succeeded", at: 0, ms: 0, produced: {}, calls: [], ...more };
}

function loop(node: string, place: string | undefined, count: number): Step {
  return step(node, place, {
    turns: Array.from({ length: count }, (_, turn) => ({ turn, keys: {}, finished: true })),
  });
}

const steps = [
  step("start"),
  loop("orders", undefined, 2),
  loop("lines", "orders:0", 1),
  step("price", "orders:0/lines:0", { status: "failed", follow: "error" }),
  loop("lines", "orders:1", 2),
  step("price", "orders:1/lines:0"),
  step("price", "orders:1/lines:1", { status: "failed" }),
];

const placesIn = (turns?: string) => sliceTrace(steps, turnsAt(turns)).steps.map(({ place }) => place);

test("opens nested loops at the failure that ended the run, not at one that an output took", () => {
  expect(sliceTrace(steps).culprit).toEqual({ node: "price", place: "orders:1/lines:1" });
  expect(placesIn()).toEqual([undefined, undefined, "orders:1", "orders:1/lines:1"]);
});

test("shows the turns that are asked for, and passes over one that doesn't exist", () => {
  expect(placesIn("orders:1/lines:0").at(-1)).toBe("orders:1/lines:0");
  expect(placesIn("orders:0/lines:1").at(-1)).toBe("orders:0/lines:0");
});

test("a loop lists the turns with a failure at any depth", () => {
  const [, orders, lines, price] = sliceTrace(steps).steps;
  expect([orders?.loop?.failed, lines?.loop?.failed, price?.times]).toEqual([[0, 1], [1], 3]);
});

test("sums the tokens of every turn, shown or not", () => {
  const result = { usage: { inputTokens: 10, outputTokens: 3 } };
  const call = { name: "turn-1", status: "succeeded" as const, at: 0, ms: 0, earlier: [], result };
  const asked = ["each:0", "each:1"].map((place) =>
    step("agent", place, { calls: [call, { ...call, result: "text" }] }),
  );
  expect(sliceTrace([loop("each", undefined, 2), ...asked]).tokens).toEqual({ input: 20, output: 6 });
  expect(sliceTrace(steps).tokens).toBeUndefined();
});

test("turns are read back as they were written", () => {
  const turns = { заказы: 12, "line-2": 0 };
  expect(turnsAt(writeTurns(turns))).toEqual(turns);
});
