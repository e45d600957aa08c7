import { z } from "zod";
import { transaction } from "@/db/client";
import { lineSchema, parseInput } from "@/server/access/use-case";
import { foundCabinet } from "@/server/cabinets/found";
import { hashPassword, passwordSchema } from "./password";
import { emailSchema, insertUser, type NewUser, type User } from "./users";

const inputSchema = z.object({
  name: lineSchema(100).optional(),
  email: emailSchema,
  password: passwordSchema,
});

export async function signUp(input: unknown): Promise<User> {
  const { name, email, password } = parseInput(inputSchema, input);
  const passwordHash = await hashPassword(password);
  return register({ name, email, passwordHash });
}

/** Only the cabinet that comes with an account has a trial, so making more cabinets doesn't renew it. */
function register(values: NewUser): Promise<User> {
  return transaction(async (tx) => {
    const user = await insertUser(tx, values);
    await foundCabinet(tx, user, { plan: "trial" });
    return user;
  });
}
