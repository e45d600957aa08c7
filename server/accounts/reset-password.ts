import { eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { identities } from "@/db/schema/accounts";
import { apiKeys } from "@/db/schema/cabinets";
import { parseInput } from "@/server/access/parse-input";
import { replacePassword } from "./change-password";
import { openLink, spendLink } from "./links";
import { hashPassword, passwordSchema } from "./password";
import { markVerified } from "./verify-email";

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
