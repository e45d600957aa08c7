import { eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { identities } from "@/db/schema/accounts";
import { apiKeys } from "@/db/schema/cabinets";
import { parseInput } from "@/server/access/use-case";
import { mailIsSetUp, sendMail } from "@/server/mail/send";
import { Refusal } from "@/server/refusal";
import { replacePassword } from "./change-password";
import { limitMailTo, limitResetRequests } from "./limits";
import { issueLink, openLink, spendLink } from "./links";
import { hashPassword, passwordSchema } from "./password";
import { emailSchema, findUser } from "./users";
import { markVerified, undelivered } from "./verify-email";

/** It answers the same whether or not the address has an account. */
export async function requestReset(client: string, input: unknown): Promise<void> {
  const { email } = parseInput(z.object({ email: emailSchema }), input);
  if (!mailIsSetUp()) {
    throw new Refusal("unavailable", "This Portico sends no mail. Ask its operator to reset your password.");
  }
  limitResetRequests(client);
  limitMailTo(email);

  const user = await findUser(db(), email);
  if (!user) return;
  const sent = await sendMail({
    to: email,
    subject: "Reset your Portico password",
    paragraphs: [
      "Open this link within an hour to choose a new password:",
      await issueLink(user.id, "reset"),
      "If you didn't ask for this, ignore it. Your password stays as it is.",
    ],
  });
  if (!sent) throw undelivered();
}

export async function checkResetLink(token: string): Promise<void> {
  await openLink(db(), "reset", token);
}

export async function resetPassword(input: unknown): Promise<void> {
  const { token, password } = parseInput(z.object({ token: z.string(), password: passwordSchema }), input);
  await checkResetLink(token);
  const passwordHash = await hashPassword(password);

  return transaction(async (tx) => {
    const userId = await spendLink(tx, "reset", token);
    await replacePassword(tx, userId, passwordHash);

    // Whoever signed up under an unconfirmed address may not be its owner, and must keep no way in.
    if (await markVerified(tx, userId)) {
      await tx.delete(identities).where(eq(identities.userId, userId));
      await tx.delete(apiKeys).where(eq(apiKeys.userId, userId));
    }
  });
}
