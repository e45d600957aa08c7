import { z } from "zod";
import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { throttle } from "@/server/access/throttle";
import { defineUseCase } from "@/server/access/use-case";
import { notFound } from "@/server/foundations/refusal";
import { valueSchema, type PipelineDocument } from "@/server/graph/document";
import { stepSchema } from "@/server/graph/trace/step";
import { loadPipeline, type Pipeline } from "@/server/pipelines/load";
import { loadRun } from "@/server/runs/load";
import { replayRequest } from "@/server/runs/replay";
import { testRequest } from "@/server/runs/run-test";
import { runSummarySchema } from "@/server/runs/summary";
import { traceOf } from "@/server/runtime/journal/trace";
import { newRun } from "@/server/runtime/store/insert";
import { readEntries, runOf } from "@/server/runtime/store/rows";
import { walkInMemory } from "@/server/runtime/walk/in-memory";
import { compileProgram } from "@/server/runtime/walk/program";
import { recordingOf } from "@/server/runtime/walk/recording";
import { changeFields } from "./change";
import { runnableContent } from "./runnable";

const RATE = { perSecond: 2, burst: 60 };

export const sourceFields = {
  payload: valueSchema
    .optional()
    .describe("What the receiver gets. By default its sample, or the run's payload."),
  receiver: idSchema.optional().describe("A receiver's id. By default the first."),
  run: idSchema
    .optional()
    .describe("A past run of this pipeline, to replay on the answers that it recorded."),
};

type Source = z.infer<z.ZodObject<typeof sourceFields>>;

export const simulateChange = defineUseCase({
  summary:
    "Simulates the draft, with a change or without. It calls nothing, not even a model, and stores nothing.",
  needs: "read",
  input: z.object({ id: idSchema, ...changeFields, ...sourceFields }),
  output: z.object({
    status: z.enum(["succeeded", "failed"]),
    output: valueSchema,
    error: runSummarySchema.shape.error,
    steps: z.array(stepSchema),
  }),
  async run(actor, input) {
    const pipeline = await loadPipeline(db(), actor, input.id);
    throttle("simulations", actor.cabinetId, RATE);
    const { document, frozen } = await runnableContent(actor, pipeline, input);
    const { request, recording } = await sourceOf(actor, pipeline, document, input);
    const { run } = newRun({ ...request, cabinetId: pipeline.cabinetId, versionId: "", mode: "simulation" });
    const walked = await walkInMemory({ run, program: compileProgram(document, frozen), recording });
    return {
      status: walked.status,
      output: walked.answer?.body ?? null,
      error: walked.error ?? null,
      steps: traceOf({ ...run, status: walked.status }, walked.entries),
    };
  },
});

async function sourceOf(actor: Actor, pipeline: Pipeline, document: PipelineDocument, source: Source) {
  if (source.run === undefined) return { request: testRequest(pipeline.id, document, source) };
  const { run: row } = await loadRun(db(), actor, source.run);
  if (row.pipelineId !== pipeline.id) throw notFound("run of that pipeline");
  const past = runOf(row);
  return {
    request: replayRequest(past, document, source.payload),
    recording: recordingOf(past.createdAt, await readEntries(past)),
  };
}
