import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import type { Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { valueSchema, type PipelineDocument } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";
import { maskCredentials } from "@/server/http/mask";
import { loadPipeline } from "@/server/pipelines/load";
import { openReceiver, requestOf } from "@/server/runtime/open-receiver";
import { runModes } from "@/server/runtime/run";
import { chooseVersion } from "./choose-version";
import { startByHand } from "./start-by-hand";
import { startedSchema } from "./summary";

export const runTest = defineUseCase({
  summary: "Runs the published version, or the draft, on a payload: for real, or as a simulation.",
  needs: "build",
  input: z.object({
    id: idSchema,
    /** The receiver's sample, unless given. */
    payload: valueSchema.optional(),
    mode: z.enum(runModes),
    version: z
      .union(
        [z.int32(), z.enum(["published", "draft"])],
        'Give the number of a version, "published" or "draft".',
      )
      .default("published"),
    /** A receiver's id; the first, unless given. */
    receiver: idSchema.optional(),
    /** For a webhook, by name in lower case. */
    headers: z.record(z.string(), z.string()).optional(),
    query: z.record(z.string(), z.string()).optional(),
    skipModels: z.boolean().optional(),
  }),
  output: startedSchema,
  async run(actor, { id, mode, version: which, skipModels, ...sent }) {
    const pipeline = await loadPipeline(db(), actor, id);
    const version = await chooseVersion(actor, pipeline, which);
    const request = testRequest(pipeline.id, version.document, sent);
    const options = { ...request.options, skipModels };
    return {
      run: await startByHand(actor, pipeline, {
        ...request,
        versionId: version.id,
        mode,
        options,
      }),
    };
  },
});

interface Sent {
  receiver?: string;
  payload?: Value;
  headers?: Record<string, string>;
  query?: Record<string, string>;
}

/** What one of this document's receivers delivers for a payload that was made up. */
export function testRequest(pipelineId: string, document: PipelineDocument, sent: Sent) {
  const { payload, headers = {}, query = {} } = sent;
  const entry = receiversOf(document).find(({ id }) => id === (sent.receiver ?? id));
  if (!entry) throw new Refusal("invalid", `That version's Start has no receiver "${sent.receiver}".`);

  const receiver = openReceiver(entry);
  const delivery = receiver.fromPayload(payload === undefined ? receiver.sample() : payload, {
    headers: maskCredentials(headers),
    query: maskCredentials(query),
  });
  return { ...requestOf(pipelineId, { id: entry.id, kind: entry.kind }, delivery), trigger: "test" as const };
}
