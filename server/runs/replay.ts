import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import type { Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { valueSchema, type PipelineDocument, type ReceiverEntry } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";
import { openReceiver, requestOf } from "@/server/runtime/open-receiver";
import { runModes, type Run, type RunRequest } from "@/server/runtime/run";
import { runOf } from "@/server/runtime/store/rows";
import { chooseVersion } from "./choose-version";
import { loadRun } from "./load";
import { startByHand } from "./start-by-hand";
import { startedSchema } from "./summary";

export const replayRun = defineUseCase({
  summary: "Runs a run's input again, edited or not. A simulation takes the answers that the run recorded.",
  needs: "build",
  support: true,
  input: z.object({
    id: idSchema,
    payload: valueSchema.optional(),
    mode: z.enum(runModes),
    /** `own` is the version that the run had. */
    version: z
      .union(
        [z.int32(), z.enum(["published", "own", "draft"])],
        'Give the number of a version, "published", "own" or "draft".',
      )
      .default("published"),
    skipModels: z.boolean().optional(),
  }),
  output: startedSchema,
  async run(actor, { id, payload, mode, version: which, skipModels }) {
    const { run, pipeline, version: own } = await loadRun(db(), actor, id);
    const version = which === "own" ? own : await chooseVersion(actor, pipeline, which);
    const request = replayRequest(runOf(run), version.document, payload);
    const options = { ...request.options, skipModels };
    return { run: await startByHand(actor, pipeline, { ...request, versionId: version.id, mode, options }) };
  },
});

/** What the run's receiver, as this document has it, delivers for the run's payload or for an edited one. */
export function replayRequest(
  run: Run,
  document: PipelineDocument,
  payload?: Value,
): Omit<RunRequest, "cabinetId" | "versionId" | "mode"> {
  const entry = sameReceiver(run, document);
  const receiver = openReceiver(entry);
  const delivery = receiver.fromPayload(
    payload === undefined ? receiver.payloadOf(run.input) : payload,
    run.input,
  );
  const request = requestOf(run.pipelineId, { id: entry.id, kind: entry.kind }, delivery);
  const { conversation = run.options.conversation, facts = run.options.facts } = request.options ?? {};
  return {
    ...request,
    trigger: "replay",
    input: { ...request.input, time: run.input.time ?? null },
    options: { conversation, facts, replayOf: run.id },
  };
}

export function sameReceiver({ receiver }: Run, document: PipelineDocument): ReceiverEntry {
  const ofKind = receiversOf(document).filter(({ kind }) => kind === receiver.kind);
  const entry = ofKind.find(({ id }) => id === receiver.id) ?? ofKind[0];
  if (entry) return entry;
  throw new Refusal(
    "invalid",
    `That version has no ${receiver.kind} receiver. Replay the run on its own version.`,
  );
}
