import { and, eq } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { pipelines, versions } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import type { Actor } from "@/server/access/actor";
import { opensFor } from "@/server/pipelines/load";
import { notFound } from "@/server/refusal";
import { isRun } from "@/server/runtime/rows";

/** A run, with its pipeline and its version. It is found only by those who may open that pipeline. */
export async function loadRun(executor: Executor, actor: Actor, id: string) {
  const [found] = await executor
    .select({ run: runs, pipeline: pipelines, version: versions })
    .from(runs)
    .innerJoin(pipelines, eq(pipelines.id, runs.pipelineId))
    .innerJoin(versions, eq(versions.id, runs.versionId))
    .where(and(isRun({ id, cabinetId: actor.cabinetId }), opensFor(actor)));
  if (!found) throw notFound("run");
  return found;
}
