import { asc, eq } from "drizzle-orm";
import { z } from "zod";
import { db, type Executor } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { credentials } from "@/db/schema/secrets";
import type { Actor } from "@/server/access/actor";
import { defineUseCase, idSchema } from "@/server/access/use-case";
import { planOf } from "@/server/billing/plans";
import { loadCabinet } from "@/server/cabinets/load";
import { referencesSchema, type References } from "@/server/graph/references";
import { loadPipeline, type Pipeline } from "./load";

/**
 * All that a document of this pipeline may refer to. An id that isn't listed here doesn't exist for it,
 * whichever cabinet has it. Each subject that documents can refer to adds its list here.
 */
export async function loadReferences(
  executor: Executor,
  actor: Actor,
  pipeline: Pipeline,
): Promise<References> {
  return {
    pipelineId: pipeline.id,
    pro: planOf(await loadCabinet(executor, actor.cabinetId)).pro,
    pipeline: await pipelinesOf(executor, actor.cabinetId),
    credential: await credentialsOf(executor, actor.cabinetId),
  };
}

export const getReferences = defineUseCase({
  summary: "What this pipeline's nodes may refer to, and all else that validating it needs.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: referencesSchema,
  run: async (actor, { id }) => loadReferences(db(), actor, await loadPipeline(db(), actor, id)),
});

async function pipelinesOf(executor: Executor, cabinetId: string): Promise<References["pipeline"]> {
  const rows = await executor
    .select({ id: pipelines.id, name: pipelines.name, surface: pipelines.surface })
    .from(pipelines)
    .where(eq(pipelines.cabinetId, cabinetId))
    .orderBy(asc(pipelines.name));
  return rows.map(({ id, name, surface }) => ({ id, name, published: surface ?? undefined }));
}

async function credentialsOf(executor: Executor, cabinetId: string): Promise<References["credential"]> {
  const rows = await executor
    .select({ id: credentials.id, name: credentials.name, origin: credentials.origin, use: credentials.use })
    .from(credentials)
    .where(eq(credentials.cabinetId, cabinetId))
    .orderBy(asc(credentials.name));
  return rows.map(({ use, ...named }) => ({ ...named, kind: use.kind }));
}
