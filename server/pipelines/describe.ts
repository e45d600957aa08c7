import { z } from "zod";
import type { Executor } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { documentSchema } from "@/server/graph/document";
import { showSecrets, type Shown } from "@/server/secrets/show";
import { describeReceivers, receiverSchema } from "./endpoints";
import type { Pipeline } from "./load";
import { latestNumber } from "./version";

export const pipelineSchema = z.object({
  id: z.string(),
  name: z.string(),
  revision: z.number(),
  document: documentSchema,
  version: z.number().nullable(),
  /** The draft differs from the published version. */
  unpublished: z.boolean(),
  paused: z.boolean(),
  closed: z.boolean(),
  receivers: z.array(receiverSchema),
});

export function showDraft(executor: Executor, pipeline: Pipeline): Promise<Shown> {
  return showSecrets(executor, pipeline, { document: pipeline.draft, revision: pipeline.revision });
}

export async function describePipeline(
  executor: Executor,
  actor: Actor,
  pipeline: Pipeline,
): Promise<z.infer<typeof pipelineSchema>> {
  const { id, name, revision, unpublished, paused, closed } = pipeline;
  const { document } = await showDraft(executor, pipeline);
  const version = pipeline.publishedId ? await latestNumber(executor, pipeline) : null;
  const receivers = await describeReceivers(executor, actor, pipeline, pipeline.draft);
  return { id, name, revision, document, version, unpublished, paused, closed, receivers };
}
