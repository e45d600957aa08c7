import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { awaitIntake, noteConnection } from "./intake";

function flood(cabinetId: string, count: number, bytes = 0) {
  const begun: number[] = [];
  const calls = Array.from({ length: count }, async (_, index) => {
    await awaitIntake(cabinetId, bytes);
    begun.push(index);
  });
  return { begun, all: Promise.all(calls) };
}

test("a flood begins a few calls at a time and in order, and another cabinet doesn't wait for it", async () => {
  const { begun, all } = flood("busy", 1000);
  await nextTurn();
  expect(begun.length).toBeLessThan(200);
  expect(awaitIntake("quiet", 100)).toBeUndefined();

  await all;
  expect(begun).toEqual(Array.from({ length: 1000 }, (_, index) => index));
});

test("turns are shorter while connections arrive", async () => {
  const { begun, all } = flood("connecting", 1000);
  await nextTurn();
  const before = begun.length;
  for (let turn = 0; turn < 10; turn++) {
    noteConnection();
    await nextTurn();
  }
  expect(begun.length - before).toBe(20);
  await all;
});

test("large bodies begin one at a time", async () => {
  const { begun, all } = flood("bulky", 3, 5_000_000);
  await nextTurn();
  expect(begun).toEqual([0]);
  await all;
});
