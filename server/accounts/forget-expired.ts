import { lt } from "drizzle-orm";
import { db } from "@/db/client";
import { accountLinks, sessions } from "@/db/schema/accounts";

/** For this long, an old link can still say that it has expired. */
const LINK_MEMORY_MS = 30 * 86_400_000;

export async function forgetExpired(): Promise<void> {
  await db().delete(sessions).where(lt(sessions.expiresAt, new Date()));
  await db()
    .delete(accountLinks)
    .where(lt(accountLinks.expiresAt, new Date(Date.now() - LINK_MEMORY_MS)));
}
