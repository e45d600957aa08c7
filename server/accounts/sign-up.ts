import { z } from "zod";
import { transaction, type Executor } from "@/db/client";
import { parseInput } from "@/server/access/parse-input";
import { lineSchema } from "@/server/access/schemas";
import { foundCabinet } from "@/server/cabinets/found";
import { settings } from "@/server/foundations/settings";
import { requireSignUpAllowed } from "./invited-only";
import { limitSignUp } from "./limits";
import { hashPassword, passwordSchema } from "./password";
import { sendVerification } from "./send-verification";
import { emailSchema, insertUser, type NewUser, type User } from "./users";

const inputSchema = z.object({
  name: lineSchema(100).optional(),
  email: emailSchema,
  password: passwordSchema,
  next: z.string().optional(),
});

export async function signUp(client: string, input: unknown): Promise<User> {
  const { name, email, password, next } = parseInput(inputSchema, input);
  limitSignUp(client);
  await requireSignUpAllowed(email, { next });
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
