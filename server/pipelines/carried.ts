import type { Executor, Transaction } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import {
  adoptPrompts,
  carriedPromptFields,
  carriedPrompts,
  type CarriedPrompts,
} from "@/server/agents/prompts/carry";
import type { PipelineDocument } from "@/server/graph/document";
import { adoptBases, carriedBasesSchema, type CarriedBase } from "@/server/knowledge/carry";
import { basesOf } from "@/server/knowledge/load";
import type { Pipeline } from "./load";

/** What goes with a document into a new pipeline, under the ids that the document has for it. */
export const carriedFields = { ...carriedPromptFields, knowledge: carriedBasesSchema };
export type Carried = CarriedPrompts & { knowledge?: CarriedBase[] };

/** Knowledge bases go by name alone: their files can be far larger than a request may be. */
export async function carriedBy(executor: Executor, pipeline: Pipeline): Promise<Carried> {
  const knowledge = await basesOf(executor, pipeline);
  return { ...(await carriedPrompts(executor, pipeline)), ...(knowledge.length > 0 && { knowledge }) };
}

export async function adopt(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  carried: Carried,
  document: PipelineDocument,
): Promise<PipelineDocument> {
  const withPrompts = await adoptPrompts(tx, actor, pipeline, carried, document);
  return adoptBases(tx, actor, pipeline, carried.knowledge ?? [], withPrompts);
}
