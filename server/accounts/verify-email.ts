import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { mailIsSetUp, sendMail } from "@/server/mail/send";
import { Refusal } from "@/server/refusal";
import { limitMailTo } from "./limits";
import { issueLink, openLink, spendLink } from "./links";

/** Whether a link went out. */
export async function sendVerification(user: { id: string; email: string }): Promise<boolean> {
  if (!mailIsSetUp()) return false;
  return sendMail({
    to: user.email,
    subject: "Confirm your email for Portico",
    paragraphs: [
      "Open this link within two days to confirm that this address is yours:",
      await issueLink(user.id, "verify"),
      "If you didn't sign up for Portico, ignore this.",
    ],
  });
}

export function undelivered(): Refusal {
  return new Refusal(
    "unavailable",
    "The mail couldn't be sent. Try again later, or tell this Portico's operator.",
  );
}

export const resendVerification = definePersonalUseCase({
  needs: "person",
  input: z.object({}),
  output: z.object({}),
  async run(person) {
    if (person.emailVerified) return {};
    limitMailTo(person.email);
    if (!(await sendVerification(person))) throw undelivered();
    return {};
  },
});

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
