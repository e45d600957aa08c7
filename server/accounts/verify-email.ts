import { and, eq, isNull } from "drizzle-orm";
import { db, transaction, type Executor } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { openLink, spendLink } from "./links";

export async function checkVerificationLink(token: string): Promise<void> {
  await openLink(db(), "verify", token);
}

export function verifyEmail(token: string): Promise<void> {
  return transaction(async (tx) => {
    await markVerified(tx, await spendLink(tx, "verify", token));
  });
}

/** Whether it was unconfirmed until now. */
export async function markVerified(tx: Executor, userId: string): Promise<boolean> {
  const changed = await tx
    .update(users)
    .set({ emailVerifiedAt: new Date() })
    .where(and(eq(users.id, userId), isNull(users.emailVerifiedAt)))
    .returning({ id: users.id });
  return changed.length > 0;
}
