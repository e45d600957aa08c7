import { and, desc, eq, gte, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { pipelines, versions } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { defineUseCase, idSchema } from "@/server/access/use-case";
import { loadPipeline, opensFor } from "@/server/pipelines/load";
import { runModes, runStatuses } from "@/server/runtime/run";
import { runSummarySchema, summaryColumns } from "./summary";

export const listRuns = defineUseCase({
  summary: "Lists runs, newest first, without their steps.",
  needs: "read",
  input: z.object({
    pipeline: idSchema.optional(),
    status: z.enum(runStatuses).optional(),
    mode: z.enum(runModes).optional(),
    version: z.int32().optional(),
    receiver: idSchema.optional(),
    from: z.iso.datetime({ offset: true }).optional(),
    to: z.iso.datetime({ offset: true }).optional(),
    ...pagingFields,
  }),
  output: pageSchema(runSummarySchema),
  async run(actor, { pipeline, status, mode, version, receiver, from, to, limit, cursor }) {
    if (pipeline) await loadPipeline(db(), actor, pipeline);
    const rows = await db()
      .select(summaryColumns)
      .from(runs)
      .innerJoin(pipelines, eq(pipelines.id, runs.pipelineId))
      .innerJoin(versions, eq(versions.id, runs.versionId))
      .where(
        and(
          eq(runs.cabinetId, actor.cabinetId),
          opensFor(actor),
          pipeline ? eq(runs.pipelineId, pipeline) : undefined,
          status && eq(runs.status, status),
          mode && eq(runs.mode, mode),
          version === undefined ? undefined : eq(versions.number, version),
          receiver ? eq(runs.receiverKind, receiver) : undefined,
          from ? gte(runs.createdAt, new Date(from)) : undefined,
          to ? lt(runs.createdAt, new Date(to)) : undefined,
          cursor ? lt(runs.id, cursor) : undefined,
        ),
      )
      .orderBy(desc(runs.id))
      .limit(limit + 1);
    return toPage(rows, limit, ({ id }) => id);
  },
});
