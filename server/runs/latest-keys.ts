import { and, desc, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import type { ValueObject } from "@/server/expressions/value";
import { keysSchema } from "@/server/graph/trace/step";
import { loadPipeline } from "@/server/pipelines/load";
import { traceOf } from "@/server/runtime/journal/trace";
import { readEntries } from "@/server/runtime/store/rows";

export const latestKeys = defineUseCase({
  summary: "Reads the keys of a pipeline's last run, by node, for previewing expressions.",
  needs: "read",
  input: z.object({ pipelineId: idSchema }),
  output: z
    .object({ runId: z.string(), input: keysSchema, produced: z.record(z.string(), keysSchema) })
    .nullable(),
  async run(actor, { pipelineId }) {
    const { cabinetId } = await loadPipeline(db(), actor, pipelineId);
    const ofPipeline = and(eq(runs.cabinetId, cabinetId), eq(runs.pipelineId, pipelineId));
    const run = await readLatest(ofPipeline);
    if (!run) return null;

    // A simulation's placeholders say nothing of what a service answers. The last real run does.
    const real = run.hasGuesses ? await readLatest(and(ofPipeline, eq(runs.mode, "real"))) : undefined;
    return { runId: run.id, input: run.input, produced: { ...real?.produced, ...run.produced } };
  },
});

async function readLatest(where: SQL | undefined) {
  const [run] = await db()
    .select({ id: runs.id, cabinetId: runs.cabinetId, status: runs.status, input: runs.input })
    .from(runs)
    .where(where)
    .orderBy(desc(runs.id))
    .limit(1);
  if (!run) return undefined;

  // Start's keys are the input. Of a loop, the last turn stands for all.
  const steps = traceOf(run, await readEntries(run)).slice(1);
  const produced = new Map<string, ValueObject>();
  for (const step of steps) {
    if (!step.guessed) produced.set(step.node, { ...step.turns?.at(-1)?.keys, ...step.produced });
  }
  return { ...run, produced: Object.fromEntries(produced), hasGuesses: steps.some(({ guessed }) => guessed) };
}
