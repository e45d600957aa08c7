import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { knowledgeFiles } from "@/db/schema/knowledge";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { fileSchema } from "./file";
import { loadBase } from "./load";

export const listFiles = defineUseCase({
  summary: "A knowledge base's files, newest first.",
  needs: "read",
  input: z.object({ id: idSchema, ...pagingFields }),
  output: pageSchema(fileSchema),
  async run(actor, { id, limit, cursor }) {
    const base = await loadBase(db(), actor, id);
    const rows = await db()
      .select()
      .from(knowledgeFiles)
      .where(and(eq(knowledgeFiles.baseId, base.id), cursor ? lt(knowledgeFiles.id, cursor) : undefined))
      .orderBy(desc(knowledgeFiles.id))
      .limit(limit + 1);
    return toPage(rows, limit, (file) => file.id);
  },
});
