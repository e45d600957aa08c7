import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { models } from "@/db/schema/agents";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { defineUseCase } from "@/server/access/use-case";
import { usedByField, withUsers } from "@/server/pipelines/usage";
import { describeModel, modelSchema } from "./load";

export const listModels = defineUseCase({
  summary: "Lists the cabinet's models, without their keys, and the published pipelines that use each.",
  needs: "read",
  input: z.object(pagingFields),
  output: pageSchema(modelSchema.extend(usedByField)),
  async run(actor, { limit, cursor }) {
    const rows = await db()
      .select()
      .from(models)
      .where(and(eq(models.cabinetId, actor.cabinetId), cursor ? lt(models.id, cursor) : undefined))
      .orderBy(desc(models.id))
      .limit(limit + 1);
    return toPage(await withUsers(actor, "model", rows.map(describeModel)), limit, (item) => item.id);
  },
});
