import { count, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { knowledgeBases, knowledgeFiles } from "@/db/schema/knowledge";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { loadPipeline } from "@/server/pipelines/load";

const baseSchema = z.object({ id: z.string(), name: z.string(), files: z.number(), passages: z.number() });

export const listBases = defineUseCase({
  summary: "A pipeline's knowledge bases.",
  needs: "read",
  input: z.object({ pipelineId: idSchema }),
  output: z.object({ items: z.array(baseSchema) }),
  async run(actor, { pipelineId }) {
    const pipeline = await loadPipeline(db(), actor, pipelineId);
    const items = await db()
      .select({
        id: knowledgeBases.id,
        name: knowledgeBases.name,
        files: count(knowledgeFiles.id),
        passages: sql<number>`coalesce(sum(${knowledgeFiles.passages}), 0)::int`,
      })
      .from(knowledgeBases)
      .leftJoin(knowledgeFiles, eq(knowledgeFiles.baseId, knowledgeBases.id))
      .where(eq(knowledgeBases.pipelineId, pipeline.id))
      .groupBy(knowledgeBases.id)
      .orderBy(desc(knowledgeBases.id));
    return { items };
  },
});
