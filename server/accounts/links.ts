import { and, eq } from "drizzle-orm";
import { db, type Executor } from "@/db/client";
import { accountLinks } from "@/db/schema/accounts";
import { hashToken, newToken } from "@/server/access/token";
import { HOUR_MS } from "@/server/expressions/durations";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";

type Purpose = typeof accountLinks.$inferSelect.purpose;

const kinds: Record<Purpose, { path: string; hours: number }> = {
  reset: { path: "/reset-password", hours: 1 },
  verify: { path: "/verify-email", hours: 48 },
};

export async function issueLink(userId: string, purpose: Purpose): Promise<string> {
  const { token, tokenHash } = newToken();
  const { path, hours } = kinds[purpose];
  await db()
    .insert(accountLinks)
    .values({ tokenHash, userId, purpose, expiresAt: new Date(Date.now() + hours * HOUR_MS) });
  return `${settings().url}${path}/${token}`;
}

/** Refuses a one-time link that can't be used, and says why. */
export function usable<Link extends { usedAt: Date | null; expiresAt: Date }>(
  link: Link | undefined,
  what: string,
  fix: string,
): Link {
  if (!link)
    throw new Refusal("not_found", `This ${what} is incomplete, or was withdrawn or replaced. ${fix}`);
  if (link.usedAt)
    throw new Refusal("conflict", `This ${what} has been used already.`, { code: "link_used" });
  if (link.expiresAt <= new Date()) {
    throw new Refusal("conflict", `This ${what} has expired. ${fix}`, { code: "link_expired" });
  }
  return link;
}

/** In a transaction, the link stays locked until its end. */
export async function openLink(executor: Executor, purpose: Purpose, token: string) {
  const [link] = await executor
    .select()
    .from(accountLinks)
    .where(and(eq(accountLinks.tokenHash, hashToken(token)), eq(accountLinks.purpose, purpose)))
    .for("update");
  return usable(link, "link", "Ask for a new one.");
}

/** Uses the link up, and gives the id of its user. */
export async function spendLink(tx: Executor, purpose: Purpose, token: string): Promise<string> {
  const { tokenHash, userId } = await openLink(tx, purpose, token);
  await tx.update(accountLinks).set({ usedAt: new Date() }).where(eq(accountLinks.tokenHash, tokenHash));
  return userId;
}
