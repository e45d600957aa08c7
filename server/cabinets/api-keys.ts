import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { newId } from "@/db/id";
import { apiKeys, users } from "@/db/schema/cabinets";
import { keyScopes, type Actor, type KeyScope } from "@/server/access/actor";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { newToken } from "@/server/access/token";
import { defineUseCase, idSchema, lineSchema, timeSchema } from "@/server/access/use-case";
import { notFound } from "@/server/refusal";
import { audit } from "./audit";

export async function issueApiKey(tx: Executor, actor: Actor, input: { name: string; scope: KeyScope }) {
  const id = newId();
  const { token, tokenHash } = newToken("ptk_");
  await tx
    .insert(apiKeys)
    .values({ id, cabinetId: actor.cabinetId, userId: actor.userId, tokenHash, ...input });
  await audit(tx, actor, "api_key.create", { id, ...input });
  return { id, key: token };
}

export const createApiKey = defineUseCase({
  summary: "Make an API key. This answer is the only time that it is shown.",
  needs: "administer",
  input: z.object({ name: lineSchema(100), scope: z.enum(keyScopes) }),
  output: z.object({ id: z.string(), key: z.string() }),
  run: (actor, input) => transaction((tx) => issueApiKey(tx, actor, input)),
});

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

export const revokeApiKey = defineUseCase({
  summary: "Revoke an API key. Its next request is refused.",
  needs: "administer",
  input: z.object({ id: idSchema }),
  output: z.object({}),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const [key] = await tx
        .delete(apiKeys)
        .where(and(eq(apiKeys.cabinetId, actor.cabinetId), eq(apiKeys.id, id)))
        .returning();
      if (!key) throw notFound("API key");
      await audit(tx, actor, "api_key.revoke", { id, name: key.name });
      return {};
    }),
});
