import { z } from "zod";
import { pipelines, versions } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import { timeSchema } from "@/server/access/use-case";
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

/** Selects a summary from `runs`, joined with its pipeline and its version. */
export const summaryColumns = {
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

export const startedSchema = z.object({ run: z.string() });
