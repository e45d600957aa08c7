import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import type { ValueObject } from "@/server/expressions/value";
import { keysSchema } from "@/server/graph/trace/step";
import { loadPipeline } from "@/server/pipelines/load";
import { readEntries } from "@/server/runtime/rows";
import { traceOf } from "@/server/runtime/trace";

export const latestKeys = defineUseCase({
  summary: "Reads the keys of a pipeline's last run, by node, for previewing expressions.",
  needs: "read",
  input: z.object({ pipelineId: idSchema }),
  output: z
    .object({ runId: z.string(), input: keysSchema, produced: z.record(z.string(), keysSchema) })
    .nullable(),
  async run(actor, { pipelineId }) {
    const { cabinetId } = await loadPipeline(db(), actor, pipelineId);
    const [run] = await db()
      .select({ id: runs.id, cabinetId: runs.cabinetId, status: runs.status, input: runs.input })
      .from(runs)
      .where(and(eq(runs.cabinetId, cabinetId), eq(runs.pipelineId, pipelineId)))
      .orderBy(desc(runs.id))
      .limit(1);
    if (!run) return null;

    // Start's keys are the input. Of a loop, the last turn stands for all.
    const produced = new Map<string, ValueObject>();
    for (const step of traceOf(run, await readEntries(run)).slice(1)) {
      produced.set(step.node, { ...step.turns?.at(-1)?.keys, ...step.produced });
    }
    return { runId: run.id, input: run.input, produced: Object.fromEntries(produced) };
  },
});
