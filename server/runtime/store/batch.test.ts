import { expect, test } from "vitest";
import { Batcher } from "./batch";

function doubler(fault: (items: number[]) => Error | undefined) {
  const batches: number[][] = [];
  const batcher = new Batcher<number, number>(
    async (items) => {
      batches.push(items);
      const error = fault(items);
      if (error) throw error;
      return items.map((item) => item * 2);
    },
    () => 1,
  );
  return { batches, add: (items: number[]) => Promise.allSettled(items.map((item) => batcher.add(item))) };
}

test("writes that arrive together share a batch, and one that is refused doesn't fail the others", async () => {
  const { batches, add } = doubler((items) => (items.includes(2) ? new Error("refused") : undefined));
  expect(await add([1, 2, 3])).toMatchObject([
    { value: 2 },
    { reason: { message: "refused" } },
    { value: 6 },
  ]);
  expect(batches).toEqual([[1, 2, 3], [1], [2], [3]]);
});

test("an outage fails the whole batch at once", async () => {
  const { batches, add } = doubler(() => new Error("Connection terminated unexpectedly"));
  expect(await add([1, 2])).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  expect(batches).toHaveLength(1);
});
