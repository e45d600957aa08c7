import { eq, and, type AnyColumn, type SQL } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { Refusal } from "@/server/foundations/refusal";
import { loadPipeline } from "@/server/pipelines/load";
import { findVersion } from "@/server/pipelines/version";
import { runModes, runStatuses } from "@/server/runtime/run";

export const filterSchema = z.object({
  pipeline: idSchema.optional(),
  status: z.enum(runStatuses).optional(),
  mode: z.enum(runModes).optional(),
  /** One of `pipeline`'s. */
  version: z.int32().optional(),
  /** A receiver's kind. */
  receiver: idSchema.optional(),
});

type Filtered = Record<"pipelineId" | "versionId" | "status" | "mode" | "receiverKind", AnyColumn>;

/** Gives the filters' condition on any table that has these columns. */
export async function resolveFilters(
  actor: Actor,
  { status, mode, receiver, ...chosen }: z.infer<typeof filterSchema>,
): Promise<(table: Filtered) => SQL | undefined> {
  const pipeline = chosen.pipeline ? await loadPipeline(db(), actor, chosen.pipeline) : undefined;
  if (chosen.version !== undefined && !pipeline) {
    throw new Refusal("invalid", "Each pipeline numbers its own versions. Give `pipeline` with `version`.");
  }
  const version =
    pipeline && chosen.version !== undefined ? await findVersion(db(), pipeline, chosen.version) : undefined;

  return (table) =>
    and(
      pipeline && eq(table.pipelineId, pipeline.id),
      version && eq(table.versionId, version.id),
      status && eq(table.status, status),
      mode && eq(table.mode, mode),
      receiver ? eq(table.receiverKind, receiver) : undefined,
    );
}
