import { and, eq, type SQL } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { runs, waitpoints } from "@/db/schema/runs";
import type { Actor } from "@/server/access/actor";
import { opensFor } from "@/server/pipelines/load";

/** The approvals of the pipelines that this actor may open. */
export function selectApprovals(executor: Executor, actor: Actor, where: SQL | undefined) {
  return executor
    .select({
      id: waitpoints.id,
      run: waitpoints.runId,
      node: waitpoints.nodeId,
      question: waitpoints.subject,
      trigger: runs.trigger,
      pipeline: { id: pipelines.id, name: pipelines.name },
      createdAt: waitpoints.createdAt,
      dueAt: waitpoints.dueAt,
    })
    .from(waitpoints)
    .innerJoin(runs, and(eq(runs.id, waitpoints.runId), eq(runs.cabinetId, waitpoints.cabinetId)))
    .innerJoin(pipelines, eq(pipelines.id, runs.pipelineId))
    .where(
      and(eq(waitpoints.cabinetId, actor.cabinetId), eq(waitpoints.kind, "approval"), opensFor(actor), where),
    );
}
