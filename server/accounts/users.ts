import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Executor } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { Refusal } from "@/server/foundations/refusal";

export type User = typeof users.$inferSelect;

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, "Give an email address, such as name@example.com.");

export async function findUser(executor: Executor, email: string): Promise<User | undefined> {
  const [user] = await executor.select().from(users).where(eq(users.email, email));
  return user;
}

/** For the operator's commands, which may say whether an account exists. */
export async function loadUser(executor: Executor, email: string): Promise<User> {
  const user = await findUser(executor, email.trim().toLowerCase());
  if (!user) throw new Refusal("not_found", `Nobody has signed up as ${email}.`);
  return user;
}

export type NewUser = Pick<typeof users.$inferInsert, "email" | "passwordHash" | "emailVerifiedAt"> & {
  name?: string;
};

export async function insertUser(tx: Executor, values: NewUser): Promise<User> {
  const name = values.name || values.email.slice(0, values.email.indexOf("@"));
  const [user] = await tx
    .insert(users)
    .values({ ...values, name })
    .onConflictDoNothing()
    .returning();
  if (!user) {
    throw new Refusal(
      "conflict",
      `${values.email} already has an account. Sign in, or use another address.`,
      {
        code: "email_taken",
      },
    );
  }
  return user;
}
