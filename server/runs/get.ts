import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { valueSchema } from "@/server/graph/document";
import { stepSchema } from "@/server/graph/trace/step";
import { traceOf } from "@/server/runtime/journal/trace";
import { readEntries } from "@/server/runtime/store/rows";
import { loadRun } from "./load";
import { runSummarySchema } from "./summary";

export const getRun = defineUseCase({
  summary: "Reads a run, with its input, its output and its steps.",
  needs: "read",
  support: "run.view",
  input: z.object({ id: idSchema }),
  output: runSummarySchema.extend({
    replayOf: z.string().nullable(),
    input: valueSchema,
    /** The body of its first `respond`. */
    output: valueSchema,
    steps: z.array(stepSchema),
  }),
  async run(actor, { id }) {
    // The run is read before its journal, so one that has ended has all its steps.
    const { run, pipeline, version } = await loadRun(db(), actor, id);
    const steps = traceOf(run, await readEntries(run));
    return {
      ...run,
      pipeline,
      version: version.number,
      receiver: { id: run.receiverId, kind: run.receiverKind },
      parent: run.parentId,
      replayOf: run.options?.replayOf ?? null,
      output: run.answer?.body ?? null,
      steps: steps.map((step) => ({ ...step, error: step.error ?? null })),
    };
  },
});
