import { z } from "zod";
import { db } from "@/db/client";
import { limitGuesses } from "./limits";
import { passwordMatches } from "./password";
import { emailSchema, findUser } from "./users";

const credentialsSchema = z.object({ email: emailSchema, password: z.string().max(200) });

/** The user whose email and password these are, or null. It refuses after too many wrong guesses. */
export async function checkPassword(client: string, credentials: unknown): Promise<{ id: string } | null> {
  const { data } = credentialsSchema.safeParse(credentials);
  if (!data) return null;

  const user = await findUser(db(), data.email);
  const matches = await limitGuesses(client, data.email, () =>
    passwordMatches(data.password, user?.passwordHash),
  );
  return user && matches ? { id: user.id } : null;
}
