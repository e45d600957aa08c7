import { and, eq, inArray, sql, type SQL } from "drizzle-orm";
import { QueryBuilder } from "drizzle-orm/pg-core";
import type { Executor, Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { canvasMembers } from "@/db/schema/portals";
import { roleAllows, type Actor } from "@/server/access/actor";
import { notFound, Refusal } from "@/server/foundations/refusal";

export type Pipeline = typeof pipelines.$inferSelect;

/** The rows of `pipelines` that this actor may open. Every list and every loader filters by it. */
export function opensFor(actor: Actor): SQL {
  const ofCabinet = eq(pipelines.cabinetId, actor.cabinetId);
  if (actor.support?.closedCanvases || roleAllows(actor.role, "administer")) return ofCabinet;
  const listing = new QueryBuilder({ casing: "snake_case" })
    .select({ id: canvasMembers.pipelineId })
    .from(canvasMembers)
    .where(and(eq(canvasMembers.cabinetId, actor.cabinetId), eq(canvasMembers.userId, actor.userId)));
  return sql`(${ofCabinet} and (not ${pipelines.closed} or ${inArray(pipelines.id, listing)}))`;
}

function select(executor: Executor, actor: Actor, id: string) {
  return executor
    .select()
    .from(pipelines)
    .where(and(opensFor(actor), eq(pipelines.id, id)));
}

export async function loadPipeline(executor: Executor, actor: Actor, id: string): Promise<Pipeline> {
  const [pipeline] = await select(executor, actor, id);
  if (!pipeline) throw notFound("pipeline");
  return pipeline;
}

/**
 * Loads it for a change. Other changes wait, and new runs don't. Take this lock before the cabinet's,
 * which raising the epoch takes.
 */
export async function lockPipeline(tx: Transaction, actor: Actor, id: string): Promise<Pipeline> {
  const [pipeline] = await select(tx, actor, id).for("no key update");
  if (!pipeline) throw notFound("pipeline");
  return pipeline;
}

export function requireRevision(pipeline: Pipeline, revision: number | undefined): void {
  if (revision === undefined || revision === pipeline.revision) return;
  throw new Refusal(
    "conflict",
    `The draft is at revision ${pipeline.revision}, and this change was made on revision ${revision}. Read the draft again, and repeat the change.`,
    { code: "stale_revision" },
  );
}
