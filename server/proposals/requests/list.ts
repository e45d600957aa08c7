import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { changeRequests } from "@/db/schema/proposals";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { loadPipeline } from "@/server/pipelines/load";
import { changeRequestSchema, describeRequest, selectRequests } from "./load";

export const listChangeRequests = defineUseCase({
  summary: "Lists the changes that you asked for in a pipeline, newest first.",
  needs: "propose",
  input: z.object({ pipeline: idSchema, ...pagingFields }),
  output: pageSchema(changeRequestSchema),
  async run(actor, { pipeline, limit, cursor }) {
    const { id } = await loadPipeline(db(), actor, pipeline);
    const where = and(eq(changeRequests.pipelineId, id), cursor ? lt(changeRequests.id, cursor) : undefined);
    const rows = await selectRequests(db(), actor, where)
      .orderBy(desc(changeRequests.id))
      .limit(limit + 1);
    return toPage(rows.map(describeRequest), limit, (item) => item.id);
  },
});
