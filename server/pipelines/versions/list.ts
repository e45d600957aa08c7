import { and, desc, isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { numberCursorSchema, pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { loadPipeline } from "../load";
import { summariseVersion, versionsOf, versionSummarySchema } from "../version";

export const listVersions = defineUseCase({
  summary: "Lists a pipeline's versions, newest first.",
  needs: "read",
  support: "pipeline.view",
  input: z.object({ id: idSchema, limit: pagingFields.limit, cursor: numberCursorSchema }),
  output: pageSchema(versionSummarySchema),
  async run(actor, input) {
    const pipeline = await loadPipeline(db(), actor, input.id);
    const { id, number, message, author, source, createdAt } = versions;
    const rows = await db()
      .select({ id, number, message, author, source, createdAt })
      .from(versions)
      .where(and(versionsOf(pipeline), input.cursor ? sql`${number} < ${input.cursor}` : isNotNull(number)))
      .orderBy(desc(number))
      .limit(input.limit + 1);
    const items = rows.map((row) => summariseVersion(pipeline, row));
    return toPage(items, input.limit, (item) => String(item.version));
  },
});
