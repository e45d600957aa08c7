import { and, desc, eq, gt, like, max } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import type { ValueObject } from "@/server/expressions/value";
import { sliceSchema, sliceTrace } from "@/server/graph/trace/slice";
import { keysSchema } from "@/server/graph/trace/step";
import { turnsAt } from "@/server/graph/trace/turns";
import { traceOf } from "@/server/runtime/journal/trace";
import type { RunRef } from "@/server/runtime/run";
import { isRun, readEntries } from "@/server/runtime/store/rows";
import { loadRunSummary } from "./load";
import { runSummarySchema, selectSummaries } from "./summary";

const REPLAYS_LISTED = 20;

export const getTrace = defineUseCase({
  summary: "Reads a run with one turn of each loop, and without its input. It stays small for a long run.",
  needs: "read",
  support: "run.view",
  input: z.object({
    id: idSchema,
    /** Counted from 0, such as `orders:3/lines:0`. */
    turns: z.string().max(10_000).optional(),
    /** The `mark` of an earlier answer. While it still holds, `trace` is left out. */
    since: z.string().max(100).optional(),
  }),
  output: z.object({
    run: runSummarySchema,
    replayOf: z.string().nullable(),
    /** The newest replays of this run. */
    replays: z.array(runSummarySchema),
    mark: z.string(),
    trace: sliceSchema.optional(),
    /** What its first `respond` gave. It is left out with `trace`. */
    answer: keysSchema.optional(),
  }),
  async run(actor, { id, turns, since }) {
    // The run is read before its journal, so one that has ended has all its steps.
    const run = await loadRunSummary(db(), actor, id);
    const ref = { id, cabinetId: actor.cabinetId };
    const [mark, replayOf, replays] = await Promise.all([
      lastJournalRow(ref).then((seq) => `${run.status}-${seq}`),
      replayedBy(ref),
      replaysOf(actor, id),
    ]);
    if (mark === since) return { run, replayOf, replays, mark };

    const steps = traceOf({ status: run.status, input: {} }, await readEntries(ref));
    const trace = sliceTrace(steps, turnsAt(turns));
    return { run, replayOf, replays, mark, trace, answer: await answerOf(ref) };
  },
});

async function lastJournalRow({ id }: RunRef): Promise<number> {
  const [last] = await db()
    .select({ seq: max(journal.seq) })
    .from(journal)
    .where(eq(journal.runId, id));
  return last?.seq ?? -1;
}

async function replayedBy(run: RunRef): Promise<string | null> {
  const [row] = await db().select({ options: runs.options }).from(runs).where(isRun(run));
  return row?.options?.replayOf ?? null;
}

async function answerOf(run: RunRef): Promise<ValueObject | undefined> {
  const [row] = await db().select({ answer: runs.answer }).from(runs).where(isRun(run));
  if (!row?.answer) return undefined;
  const { status, headers, body = null } = row.answer;
  return { status, body, headers };
}

/** `id` is that of a stored run, so it holds nothing that `like` would read as a pattern. */
function replaysOf(actor: Actor, id: string) {
  const replaysIt = and(
    eq(runs.trigger, "replay"),
    gt(runs.id, id),
    like(runs.options, `%"replayOf":"${id}"%`),
  );
  return selectSummaries(db(), actor, replaysIt).orderBy(desc(runs.id)).limit(REPLAYS_LISTED);
}
