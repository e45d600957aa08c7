import { and, asc, eq, exists, isNull, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import { db, type Executor, type Transaction } from "@/db/client";
import { prompts } from "@/db/schema/agents";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { lineSchema, timeSchema } from "@/server/access/schemas";
import { contracts } from "@/server/contracts";
import { notFound } from "@/server/foundations/refusal";
import { MAX_PROMPT_LENGTH, promptsNamedBy, type PromptKind } from "@/server/graph/prompts";
import { opensFor, type Pipeline } from "@/server/pipelines/load";

export type PromptRow = typeof prompts.$inferSelect;

export const promptFields = {
  name: lineSchema(),
  text: z
    .string()
    .trim()
    .min(1, "It can't be empty.")
    .max(MAX_PROMPT_LENGTH)
    .regex(/^[^\0]*$/, "Remove the NUL character."),
};

export const promptSchema = z.object({
  id: z.string(),
  name: z.string(),
  text: z.string(),
  /** A mission's pipeline, or the closed one that a role is private to. */
  pipelineId: z.string().nullable(),
  updatedAt: timeSchema,
});

/** The rows that this actor may read: the cabinet's own, and those of the pipelines that open for them. */
export function readableBy(actor: Actor): SQL | undefined {
  const opens = db()
    .select({ id: pipelines.id })
    .from(pipelines)
    .where(and(eq(pipelines.id, prompts.pipelineId), opensFor(actor)));
  return and(eq(prompts.cabinetId, actor.cabinetId), or(isNull(prompts.pipelineId), exists(opens)));
}

export async function lockPrompt(
  tx: Transaction,
  actor: Actor,
  kind: PromptKind,
  id: string,
): Promise<PromptRow> {
  const [row] = await tx
    .select()
    .from(prompts)
    .where(and(readableBy(actor), eq(prompts.kind, kind), eq(prompts.id, id)))
    .for("no key update");
  if (!row) throw notFound(kind);
  return row;
}

/** The roles and missions that a pipeline may use. */
export function promptsFor(
  executor: Executor,
  pipeline: Pick<Pipeline, "id" | "cabinetId">,
): Promise<PromptRow[]> {
  const isUsable = or(isNull(prompts.pipelineId), eq(prompts.pipelineId, pipeline.id));
  return executor
    .select()
    .from(prompts)
    .where(and(eq(prompts.cabinetId, pipeline.cabinetId), isUsable))
    .orderBy(asc(prompts.name), asc(prompts.id));
}

/** Those of them that its draft names. */
export async function promptsInDraft(executor: Executor, pipeline: Pipeline): Promise<PromptRow[]> {
  const named = pipeline.draft.nodes.flatMap((node) => promptsNamedBy(contracts(), node));
  if (named.length === 0) return [];
  const ids = new Set(named.map(({ id }) => id));
  return (await promptsFor(executor, pipeline)).filter(({ id }) => ids.has(id));
}
