import { eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { parseInput } from "@/server/access/use-case";
import { issueApiKey } from "@/server/cabinets/api-keys";
import { foundCabinet } from "@/server/cabinets/found";
import { hashPassword, passwordSchema } from "./password";
import { replacePassword } from "./change-password";
import { emailSchema, insertUser, loadUser } from "./users";

const newCabinetSchema = z.object({
  email: emailSchema,
  password: passwordSchema,
  plan: z.enum(["free", "pro"]),
});

/** Makes a user, their cabinet on exactly that plan, and a key of scope `full`. */
export async function createCabinetWithOwner(input: z.input<typeof newCabinetSchema>) {
  const { email, password, plan } = parseInput(newCabinetSchema, input);
  const passwordHash = await hashPassword(password);
  return transaction(async (tx) => {
    const user = await insertUser(tx, { email, passwordHash, emailVerifiedAt: new Date() });
    const actor = await foundCabinet(tx, user, { plan });
    const { key } = await issueApiKey(tx, actor, { name: "First key", scope: "full" });
    return { cabinet: actor.cabinetId, apiKey: key, actor };
  });
}

export const grantStaff = (input: { email: string }) => setStaff(input.email, true);
export const revokeStaff = (input: { email: string }) => setStaff(input.email, false);

async function setStaff(email: string, staff: boolean): Promise<void> {
  const user = await loadUser(db(), email);
  await db().update(users).set({ staff }).where(eq(users.id, user.id));
}

export async function setPassword(input: { email: string; password: string }): Promise<void> {
  const { email, password } = parseInput(newCabinetSchema.omit({ plan: true }), input);
  const user = await loadUser(db(), email);
  const passwordHash = await hashPassword(password);
  await transaction((tx) => replacePassword(tx, user.id, passwordHash));
}
