import { and, desc, eq, isNull } from "drizzle-orm";
import { db, type Executor } from "@/db/client";
import { cabinets, invitations, users } from "@/db/schema/cabinets";
import { hashToken } from "@/server/access/token";
import { usable } from "@/server/accounts/links";

export function isUnused(cabinetId: string) {
  return and(eq(invitations.cabinetId, cabinetId), isNull(invitations.usedAt));
}

export function unusedInvitations(executor: Executor, cabinetId: string) {
  return executor.select().from(invitations).where(isUnused(cabinetId)).orderBy(desc(invitations.id));
}

/** What the holder of an invitation's link may know. */
export async function openInvitation(token: string, executor: Executor = db()) {
  const { id, cabinetId, email, role, usedAt, expiresAt } = invitations;
  const [invitation] = await executor
    .select({ id, cabinetId, email, role, usedAt, expiresAt, cabinet: cabinets.name, inviter: users.name })
    .from(invitations)
    .innerJoin(cabinets, eq(cabinets.id, cabinetId))
    .innerJoin(users, eq(users.id, invitations.userId))
    .where(eq(invitations.tokenHash, hashToken(token)));
  return usable(invitation, "invitation", "Ask an admin of the cabinet to invite you again.");
}
