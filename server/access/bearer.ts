import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { apiKeys, members, users } from "@/db/schema/cabinets";
import { Refusal } from "@/server/foundations/refusal";
import type { Actor } from "./actor";
import { hashToken } from "./token";

/** "Last used" is kept only this exactly, so that a busy key doesn't cost a write for each call. */
const LAST_USED_PRECISION_MS = 60_000;

/** The actor behind a request's API key, with the role that the key's maker has now. */
export async function actorOfBearer(headers: Headers): Promise<Actor> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (!token) {
    throw new Refusal(
      "unauthenticated",
      "Send an API key as `Authorization: Bearer KEY`. Make one in Settings, under API keys.",
    );
  }

  const [found] = await db()
    .select({ key: apiKeys, role: members.role, name: users.name })
    .from(apiKeys)
    .innerJoin(members, and(eq(members.cabinetId, apiKeys.cabinetId), eq(members.userId, apiKeys.userId)))
    .innerJoin(users, eq(users.id, apiKeys.userId))
    .where(eq(apiKeys.tokenHash, hashToken(token)));
  if (!found) {
    throw new Refusal(
      "unauthenticated",
      "This API key is unknown or was revoked. Make a new one in Settings, under API keys.",
    );
  }

  const { key, role, name } = found;
  if (Date.now() - (key.lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS) {
    await db().update(apiKeys).set({ lastUsedAt: new Date() }).where(eq(apiKeys.id, key.id));
  }
  return { cabinetId: key.cabinetId, userId: key.userId, name, role, key: { id: key.id, scope: key.scope } };
}
