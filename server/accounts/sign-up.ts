import { z } from "zod";
import { transaction, type Executor } from "@/db/client";
import { lineSchema, parseInput } from "@/server/access/use-case";
import { foundCabinet } from "@/server/cabinets/found";
import { settings } from "@/server/settings";
import { limitSignUp } from "./limits";
import { hashPassword, passwordSchema } from "./password";
import { emailSchema, insertUser, type NewUser, type User } from "./users";
import { sendVerification } from "./verify-email";

const inputSchema = z.object({
  name: lineSchema(100).optional(),
  email: emailSchema,
  password: passwordSchema,
});

export async function signUp(client: string, input: unknown): Promise<User> {
  const { name, email, password } = parseInput(inputSchema, input);
  limitSignUp(client);
  const passwordHash = await hashPassword(password);
  const user = await transaction((tx) => register(tx, { name, email, passwordHash }));
  await sendVerification(user);
  return user;
}

/** Only the cabinet that comes with an account has a trial, so making more cabinets doesn't renew it. */
export async function register(tx: Executor, values: NewUser): Promise<User> {
  const user = await insertUser(tx, values);
  await foundCabinet(tx, user, { plan: settings().edition === "cloud" ? "trial" : "free" });
  return user;
}
