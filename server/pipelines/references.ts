import { asc, eq, sql } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { models } from "@/db/schema/agents";
import { pipelines } from "@/db/schema/pipelines";
import { credentials } from "@/db/schema/secrets";
import type { Actor } from "@/server/access/actor";
import { promptsFor } from "@/server/agents/prompts/load";
import { planOf } from "@/server/billing/plans";
import { loadCabinet } from "@/server/cabinets/load";
import type { References } from "@/server/graph/references";
import { basesOf } from "@/server/knowledge/load";
import { loadOwnMirrors } from "@/server/portals/mirrors";
import { targetsOf } from "./live-references";
import { opensFor, type Pipeline } from "./load";

/**
 * All that a document of this pipeline may refer to. An id that isn't listed here doesn't exist for it,
 * whichever cabinet has it. Each subject that documents can refer to adds its list here.
 */
export async function loadReferences(
  executor: Executor,
  actor: Actor,
  pipeline: Pipeline,
): Promise<References> {
  const prompts = await promptsFor(executor, pipeline);
  return {
    pipelineId: pipeline.id,
    pro: planOf(await loadCabinet(executor, actor.cabinetId)).pro,
    pipeline: await pipelinesOf(executor, actor, pipeline),
    mirrors: await loadOwnMirrors(executor, pipeline),
    role: prompts.filter(({ kind }) => kind === "role"),
    mission: prompts.filter(({ kind }) => kind === "mission"),
    model: await modelsOf(executor, actor.cabinetId),
    knowledge: await basesOf(executor, pipeline),
    credential: await credentialsOf(executor, actor.cabinetId),
  };
}

/**
 * A canvas that is closed to the actor is listed only where it and this pipeline's published versions already
 * deal with each other, and only with that part of its surface. So an outsider can't add a call into it.
 */
async function pipelinesOf(executor: Executor, actor: Actor, own: Pipeline): Promise<References["pipeline"]> {
  const rows = await executor
    .select({
      id: pipelines.id,
      name: pipelines.name,
      surface: pipelines.surface,
      opens: sql<boolean>`(${opensFor(actor)})`,
    })
    .from(pipelines)
    .where(eq(pipelines.cabinetId, actor.cabinetId))
    .orderBy(asc(pipelines.name));
  const referred = rows.every(({ opens }) => opens) ? [] : await targetsOf(executor, own, "pipeline");

  return rows.flatMap(({ id, name, surface, opens }) => {
    if (opens) return { id, name, published: surface ?? undefined };
    const calls = surface?.calls.filter(({ pipeline }) => pipeline === own.id) ?? [];
    if (calls.length === 0 && !referred.includes(id)) return [];
    const called = own.surface?.calls.filter(({ pipeline }) => pipeline === id) ?? [];
    const receivers = surface?.receivers.filter(({ kind }) =>
      called.some(({ receiver }) => receiver === kind),
    );
    return { id, name, published: receivers && { receivers, calls } };
  });
}

async function credentialsOf(executor: Executor, cabinetId: string): Promise<References["credential"]> {
  const rows = await executor
    .select({ id: credentials.id, name: credentials.name, origin: credentials.origin, use: credentials.use })
    .from(credentials)
    .where(eq(credentials.cabinetId, cabinetId))
    .orderBy(asc(credentials.name));
  return rows.map(({ use, ...named }) => ({ ...named, kind: use.kind }));
}

function modelsOf(executor: Executor, cabinetId: string): Promise<References["model"]> {
  return executor
    .select({ id: models.id, name: models.name })
    .from(models)
    .where(eq(models.cabinetId, cabinetId))
    .orderBy(asc(models.name));
}
