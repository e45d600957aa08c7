import { and, asc, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { knowledgePassages } from "@/db/schema/knowledge";
import { numberCursorSchema, pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { passageSchema } from "./file";
import { loadFile } from "./load";

export const listPassages = defineUseCase({
  summary: "The passages that a file was cut into, in the file's order.",
  needs: "read",
  input: z.object({ id: idSchema, limit: pagingFields.limit, cursor: numberCursorSchema }),
  output: pageSchema(passageSchema),
  async run(actor, { id, limit, cursor }) {
    const file = await loadFile(db(), actor, id);
    const rows = await db()
      .select()
      .from(knowledgePassages)
      .where(and(eq(knowledgePassages.fileId, file.id), gt(knowledgePassages.position, Number(cursor ?? -1))))
      .orderBy(asc(knowledgePassages.position))
      .limit(limit + 1);
    return toPage(rows, limit, ({ position }) => String(position));
  },
});
