import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Executor } from "@/db/client";
import { models } from "@/db/schema/agents";
import type { Actor } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { notFound } from "@/server/foundations/refusal";
import { providerNames } from "@/server/graph/providers";

export type ModelRow = typeof models.$inferSelect;

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  provider: z.enum(providerNames),
  baseUrl: z.string(),
  model: z.string(),
  apiKey: z.object({ saved: z.literal(true) }).optional(),
  updatedAt: timeSchema,
});

export function describeModel(row: Omit<ModelRow, "createdAt">): z.input<typeof modelSchema> {
  const { id, name, provider, baseUrl, model, updatedAt } = row;
  return { id, name, provider, baseUrl, model, apiKey: row.sealed ? { saved: true } : undefined, updatedAt };
}

/** In a transaction, other changes to it wait. */
export async function loadModel(executor: Executor, actor: Actor, id: string): Promise<ModelRow> {
  const [row] = await executor
    .select()
    .from(models)
    .where(and(eq(models.cabinetId, actor.cabinetId), eq(models.id, id)))
    .for("no key update");
  if (!row) throw notFound("model");
  return row;
}
