import { lt } from "drizzle-orm";
import { db } from "@/db/client";
import { accountLinks, sessions } from "@/db/schema/accounts";
import { DAY_MS } from "@/server/expressions/durations";

/** For this long, an old link can still say that it has expired. */
const LINK_MEMORY_MS = 30 * DAY_MS;

export async function forgetExpired(): Promise<void> {
  await db().delete(sessions).where(lt(sessions.expiresAt, new Date()));
  await db()
    .delete(accountLinks)
    .where(lt(accountLinks.expiresAt, new Date(Date.now() - LINK_MEMORY_MS)));
}
