import { and, eq, isNull, ne } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { accountLinks, sessions } from "@/db/schema/accounts";
import { users } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { Refusal } from "@/server/foundations/refusal";
import { limitGuesses } from "./limits";
import { hashPassword, passwordMatches, passwordSchema } from "./password";
import { loadUser } from "./users";

export const changePassword = definePersonalUseCase({
  needs: "person",
  /** Someone who has only signed in with GitHub or Google has no current password. */
  input: z.object({ current: z.string().max(200).default(""), password: passwordSchema }),
  output: z.object({}),
  async run(person, { current, password }) {
    const { passwordHash: known } = await loadUser(db(), person.email);
    if (known && !(await limitGuesses(person.id, person.email, () => passwordMatches(current, known)))) {
      throw new Refusal("invalid", "That isn't your current password. Type it again.", {
        code: "wrong_password",
      });
    }
    const passwordHash = await hashPassword(password);
    await transaction((tx) => replacePassword(tx, person.id, passwordHash, person.sessionId));
    return {};
  },
});

/** Also ends whatever the old password or an old reset link could still open. */
export async function replacePassword(tx: Executor, userId: string, passwordHash: string, keptSession = "") {
  await tx.update(users).set({ passwordHash }).where(eq(users.id, userId));
  await tx.delete(sessions).where(and(eq(sessions.userId, userId), ne(sessions.id, keptSession)));
  await tx
    .delete(accountLinks)
    .where(
      and(eq(accountLinks.userId, userId), eq(accountLinks.purpose, "reset"), isNull(accountLinks.usedAt)),
    );
}
