import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Executor } from "@/db/client";
import { pipelines, versions } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import type { Actor } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { opensFor } from "@/server/pipelines/load";
import { runModes, runStatuses, triggers } from "@/server/runtime/run";

export const runSummarySchema = z.object({
  id: z.string(),
  status: z.enum(runStatuses),
  /** Null for a test of the draft. */
  version: z.number().nullable(),
  mode: z.enum(runModes),
  trigger: z.enum(triggers),
  pipeline: z.object({ id: z.string(), name: z.string() }),
  receiver: z.object({ id: z.string(), kind: z.string() }),
  error: z.object({ code: z.string(), message: z.string(), node: z.string().optional() }).nullable(),
  /** The run that started this one. */
  parent: z.string().nullable(),
  createdAt: timeSchema,
  endedAt: timeSchema.nullable(),
});

export type RunSummary = z.infer<typeof runSummarySchema>;

const summaryColumns = {
  id: runs.id,
  status: runs.status,
  version: versions.number,
  mode: runs.mode,
  trigger: runs.trigger,
  pipeline: { id: pipelines.id, name: pipelines.name },
  receiver: { id: runs.receiverId, kind: runs.receiverKind },
  error: runs.error,
  parent: runs.parentId,
  createdAt: runs.createdAt,
  endedAt: runs.endedAt,
};

/** The runs of the pipelines that this actor may open. */
export function selectSummaries(executor: Executor, actor: Actor, where: SQL | undefined) {
  return executor
    .select(summaryColumns)
    .from(runs)
    .innerJoin(pipelines, eq(pipelines.id, runs.pipelineId))
    .innerJoin(versions, eq(versions.id, runs.versionId))
    .where(and(eq(runs.cabinetId, actor.cabinetId), opensFor(actor), where));
}

export const startedSchema = z.object({ run: z.string() });
