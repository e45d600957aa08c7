import { and, desc, eq, isNotNull, isNull, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { proposals } from "@/db/schema/proposals";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { loadPipeline } from "@/server/pipelines/load";
import { digestOf, proposalSummarySchema, selectProposals, statusOf } from "./load";

export const listProposals = defineUseCase({
  summary: "Lists proposals, newest first.",
  needs: "read",
  input: z.object({
    pipeline: idSchema.optional(),
    decided: z.boolean().optional().describe("Only the accepted and rejected ones, or only the others."),
    ...pagingFields,
  }),
  output: pageSchema(proposalSummarySchema),
  async run(actor, { pipeline: id, decided, limit, cursor }) {
    const pipeline = id ? await loadPipeline(db(), actor, id) : undefined;
    const byDecision = decided ? isNotNull(proposals.decision) : isNull(proposals.decision);
    const where = and(
      pipeline && eq(proposals.pipelineId, pipeline.id),
      decided === undefined ? undefined : byDecision,
      cursor ? lt(proposals.id, cursor) : undefined,
    );
    const rows = await selectProposals(db(), actor, where)
      .orderBy(desc(proposals.id))
      .limit(limit + 1);

    const digests = new Map<string, string>();
    for (const { pipelineId, decision } of rows) {
      if (decision || digests.has(pipelineId)) continue;
      const { draft } = pipeline ?? (await loadPipeline(db(), actor, pipelineId));
      digests.set(pipelineId, digestOf(draft));
    }
    const items = rows.map((row) => ({ ...row, status: statusOf(row, digests.get(row.pipelineId)) }));
    return toPage(items, limit, (item) => item.id);
  },
});
