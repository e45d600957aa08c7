import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { apiKeys, users } from "@/db/schema/cabinets";
import { keyScopes } from "@/server/access/actor";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";

export const listApiKeys = defineUseCase({
  summary: "List the cabinet's API keys, without the keys themselves.",
  needs: "administer",
  input: z.object(pagingFields),
  output: pageSchema(
    z.object({
      id: z.string(),
      name: z.string(),
      scope: z.enum(keyScopes),
      author: z.string(),
      createdAt: timeSchema,
      lastUsedAt: timeSchema.nullable(),
    }),
  ),
  async run(actor, { limit, cursor }) {
    const rows = await db()
      .select({ key: apiKeys, author: users.name })
      .from(apiKeys)
      .innerJoin(users, eq(users.id, apiKeys.userId))
      .where(and(eq(apiKeys.cabinetId, actor.cabinetId), cursor ? lt(apiKeys.id, cursor) : undefined))
      .orderBy(desc(apiKeys.id))
      .limit(limit + 1);
    const keys = rows.map(({ key, author }) => ({ ...key, author }));
    return toPage(keys, limit, (key) => key.id);
  },
});
