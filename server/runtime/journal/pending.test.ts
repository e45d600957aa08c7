import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "@/server/expressions/json";
import { placeInTurn, type Entry } from "./entry";
import { Ledger } from "./ledger";
import { unpack, type StoredEntry } from "./packed";
import { Pending } from "./pending";
import { traceOf } from "./trace";

const value = fc.constantFrom(null, 0, "", 9007199254740993n, [null], { a: 1 });
const maybe = <T>(some: fc.Arbitrary<T>) => fc.option(some, { nil: undefined });

const step = fc.record({
  kind: fc.constantFrom("computes", "computes", "computes", "calls", "fails"),
  produced: maybe(fc.record({ "exchange.a": value })),
  follow: maybe(fc.constant("else")),
  at: maybe(fc.integer({ min: 1, max: 9 })),
  ms: maybe(fc.integer({ min: 1, max: 9 })),
});
const turn = fc.record({
  steps: fc.array(step, { maxLength: 3 }),
  end: fc.record({ collected: maybe(value), carried: maybe(value), clock: maybe(fc.constant(5)) }),
});
type Turn = typeof turn extends fc.Arbitrary<infer Each> ? Each : never;

function entriesOf(loop: string, turns: Turn[]): Entry[] {
  const all = turns.flatMap(({ steps, end }, index): Entry[] => {
    const place = placeInTurn(undefined, loop, index);
    const inside = steps.flatMap(({ kind, ...rest }, position): Entry[] => {
      const node = `${loop}${position}`;
      if (kind === "fails") return [{ node, place, ...rest, status: "failed", follow: "error" }];
      const done: Entry = { node, place, ...rest, status: "succeeded" };
      const call: Entry = { node, place, call: "send", status: "succeeded", attempt: 1, at: 1, ms: 1 };
      return kind === "calls" ? [call, done] : [done];
    });
    const keys = { "exchange.item": index };
    return [{ node: loop, begin: index, keys }, ...inside, { node: loop, turn: index, ...end }];
  });
  return [{ node: loop, status: "running" }, ...all];
}

/** Takes from one list or the other, as two branches write. */
function interleave(first: Entry[], second: Entry[], switches: number[]): Entry[] {
  let [from, other] = [[...first], [...second]];
  const mixed: Entry[] = [];
  for (const count of switches) {
    mixed.push(...from.splice(0, count));
    [from, other] = [other, from];
  }
  return [...mixed, ...from];
}

function write(entries: Entry[], commits: number[]) {
  const ledger = new Ledger();
  const pending = new Pending(ledger);
  const stored: StoredEntry[] = [];
  function commit() {
    const row = pending.peek();
    row.sent();
    stored.push(...(parseJson(row.entries ?? "[]") as unknown as StoredEntry[]));
  }
  entries.forEach((entry, index) => {
    pending.record(entry);
    if (commits.includes(index)) commit();
  });
  commit();
  return { ledger, stored };
}

function ledgerOf(entries: Entry[]): Ledger {
  const ledger = new Ledger();
  for (const entry of entries) ledger.apply(entry);
  return ledger;
}

function needs(ledger: Ledger) {
  const { entries, loops } = ledger.checkpoint();
  return { entries: new Set(entries), loops: new Set(loops.map((loop) => ({ ...loop, since: 0 }))) };
}

test("packing changes neither the trace nor what a later walk finds, wherever commits and other branches fall", () => {
  const turns = fc.array(turn, { maxLength: 30, size: "max" });
  const places = fc.array(fc.nat(40), { maxLength: 6 });
  const run = { status: "running", input: {} } as const;
  const property = fc.property(turns, turns, places, places, (first, second, switches, commits) => {
    const entries = interleave(entriesOf("a", first), entriesOf("b", second), switches);
    const { ledger, stored } = write(entries, commits);

    expect(traceOf(run, unpack(stored))).toEqual(traceOf(run, entries));
    expect(needs(ledger)).toEqual(needs(ledgerOf(entries)));
  });
  fc.assert(property, { seed: 20270104, numRuns: 300 });
});

test("turns that only compute are stored together", () => {
  const computes = {
    kind: "computes",
    produced: { "exchange.a": 0 },
    follow: undefined,
    at: 1,
    ms: 1,
  } as const;
  const each = { steps: [computes], end: { collected: 0, carried: undefined, clock: undefined } };
  const { stored } = write(entriesOf("a", [each, each, each]), []);
  expect(stored).toMatchObject([
    { status: "running" },
    { node: "a", names: ["exchange.item", "collected", "a0", "exchange.a"] },
  ]);
});
