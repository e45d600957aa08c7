import { and, eq } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { pipelines, versions } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import type { Actor } from "@/server/access/actor";
import { notFound } from "@/server/foundations/refusal";
import { opensFor } from "@/server/pipelines/load";
import { isRun } from "@/server/runtime/store/rows";
import { selectSummaries } from "./summary";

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

/** As `loadRun`, without reading the input and the documents, which may be megabytes. */
export async function loadRunSummary(executor: Executor, actor: Actor, id: string) {
  const [found] = await selectSummaries(executor, actor, eq(runs.id, id));
  if (!found) throw notFound("run");
  return found;
}
