import { eq } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { db, transaction } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import { host } from "@/server/runtime/host";
import type { Entry } from "@/server/runtime/journal/entry";
import { unpack } from "@/server/runtime/journal/packed";
import { loadLedger } from "@/server/runtime/store/rows";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawSet, type Drawn } from "@/tests/support/documents";
import { storedRuns } from "@/tests/support/hooks";
import type { Json } from "@/tests/support/rest";
import { drawCall, drawRespond, remoteFor, runsOf } from "@/tests/support/runs";
import type { RemoteRequest } from "@/tests/support/stand-ins/remote";

const backend = useBackend();

type Shape = { kind: string; first: Shape[]; second: Shape[] };

const kinds = [
  "call",
  "call",
  "refused",
  "set",
  "wait",
  "respond",
  "foreach",
  "repeat",
  "parallel",
  "router",
];

function shapes(depth: number, minLength = 0): fc.Arbitrary<Shape[]> {
  if (depth === 0) return fc.constant([]);
  const shape = fc.record({
    kind: fc.constantFrom(...kinds),
    first: shapes(depth - 1),
    second: shapes(depth - 1),
  });
  return fc.array(shape, { minLength, maxLength: 2 });
}

/** Every node reads the number that the one before it made, so a wrong key shows in all that follows. */
function drawShapes(url: string, all: Shape[]): Drawn[] {
  let count = 0;
  function drawAll(list: Shape[], n: string, inParallel: boolean): Drawn[] {
    return list.map((shape) => drawOne(shape, n, inParallel));
  }
  function drawOne({ kind, first, second }: Shape, n: string, inParallel: boolean): Drawn {
    const id = `n${count++}`;
    const key = `exchange.${id}`;
    const then = (read: string) => drawAll(second, read, inParallel);
    const inner = (read: string, atOnce = inParallel) =>
      drawCall(
        `${id}_in`,
        `${url}/${id}`,
        { body: { n: `{{ ${read} }}` } },
        { next: drawAll(first, `${key}_in.body.n`, atOnce) },
      );

    switch (kind) {
      case "call":
        return drawCall(id, `${url}/${id}`, { body: { n: `{{ ${n} }}` } }, { next: then(`${key}.body.n`) });
      case "refused":
        return drawCall(
          id,
          `${url}/refused`,
          {},
          { error: draw(`${id}_on`, "filter", { when: "false" }, { else: then(n) }) },
        );
      case "wait":
        return draw(id, "wait", { seconds: 0 }, { next: then(n) });
      case "foreach": {
        const concurrency = first.length + 1;
        const config = {
          items: `[${n}, 1, 2]`,
          item: `${key}_item`,
          collect: `${key}_in.body.n`,
          output: key,
          concurrency,
        };
        return draw(id, "foreach", config, { body: inner(`${key}_item`, true), done: then(`sum(${key})`) });
      }
      case "repeat": {
        const state = `${key}_state`;
        const config = {
          state,
          initial: 0,
          advance: `${key}_in.body.n`,
          until: `${state} > 0`,
          collect: state,
          output: key,
        };
        return draw(id, "repeat", config, { body: inner(state), done: then(`sum(${key})`) });
      }
      case "parallel": {
        const branches = [inner(n, true), draw(`${id}_wait`, "wait", { seconds: 0 })];
        return draw(id, "parallel", {}, { branches, done: then(`${key}_in.body.n`) });
      }
      case "router":
        return draw(
          id,
          "router",
          { routes: [{ name: "odd", when: `${n} % 2 == 1` }] },
          { odd: inner(n), done: then(n) },
        );
      default:
        // Which of two branches responds first is a race, crash or no crash.
        if (kind === "respond" && !inParallel) return drawRespond(`{{ ${n} }}`, id);
        return drawSet(id, { [id]: `{{ ${n} + 3 }}` }, then(key));
    }
  }
  return [...drawAll(all, "input.body.n", false), drawRespond("end")];
}

function resultOf(run: Json) {
  const steps = run.steps.map(({ node, place, status, produced }: Json) => [
    `${place} ${node}`,
    { status, produced },
  ]);
  return { output: run.output, steps: Object.fromEntries(steps) };
}

function effectsOf(requests: RemoteRequest[]): string[] {
  return requests.map(({ path, text, headers }) => `${path} ${text} ${headers["idempotency-key"]}`).sort();
}

function finishedCalls(entries: Entry[]): number {
  const isOver = (status: string) => status === "succeeded" || status === "failed";
  return entries.filter((entry) => "call" in entry && !entry.waitpoint && isOver(entry.status)).length;
}

type Row = typeof journal.$inferSelect;

/** Leaves the run as a process that died after these writes would, its last checkpoint being after `parked` of them. */
function rewind(id: string, kept: Row[], parked: number, answer: Json): Promise<void> {
  return transaction(async (tx) => {
    await tx.delete(journal).where(eq(journal.runId, id));
    if (parked > 0) await tx.insert(journal).values(kept.slice(0, parked));
    const checkpoint = (await loadLedger(tx, { id, checkpoint: null })).checkpoint();
    if (kept.length > parked) await tx.insert(journal).values(kept.slice(parked));
    await tx.update(runs).set({ status: "queued", endedAt: null, checkpoint, answer }).where(eq(runs.id, id));
  });
}

test("a run that crashes at any journal write ends with the same output and effects, and repeats no recorded call", async () => {
  const remote = await remoteFor(undefined, ({ path, body }) => ({
    status: path === "/refused" ? 400 : 200,
    headers: { date: "Mon, 01 Jan 2024 00:00:00 GMT" },
    body: { n: (body.n ?? 0) * 2 + 1 },
  }));
  const cabinet = await backend.createCabinet();
  const client = runsOf(cabinet.api);
  let crashes = 0;

  const property = fc.asyncProperty(shapes(3, 1), fc.nat(9), fc.nat(), async (all, n, dice) => {
    const drawn = drawShapes(remote.url, all);
    const whole = await client.run(drawn, { n });
    const effects = effectsOf(remote.requests.splice(0));
    const rows = await db().select().from(journal).where(eq(journal.runId, whole.id)).orderBy(journal.seq);
    const [{ answer }] = (await storedRuns(whole.pipeline.id)) as Json;
    const responders = documentOf(...drawn).nodes.filter(({ type }) => type === "respond");

    for (let written = 0; written < rows.length; written++, crashes++) {
      const kept = rows.slice(0, written);
      const entries = kept.flatMap((row) => unpack(row.entries));
      const hasAnswered = entries.some(
        (entry) => "node" in entry && responders.some(({ id }) => id === entry.node),
      );
      await rewind(whole.id, kept, dice % (written + 1), hasAnswered ? answer : null);
      host().engine.start([{ id: whole.id, cabinetId: cabinet.id }]);

      expect(resultOf(await client.reaches(whole.id, "succeeded"))).toEqual(resultOf(whole));
      const again = effectsOf(remote.requests.splice(0));
      expect(effects).toEqual(expect.arrayContaining(again));
      expect(new Set(again).size).toBe(again.length);
      expect(again).toHaveLength(effects.length - finishedCalls(entries));
    }
  });
  await fc.assert(property, { seed: 20270104, numRuns: 14, endOnFailure: true });
  expect(crashes).toBeGreaterThan(100);
}, 240_000);
