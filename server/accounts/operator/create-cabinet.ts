import { z } from "zod";
import { transaction } from "@/db/client";
import { parseInput } from "@/server/access/parse-input";
import { issueApiKey } from "@/server/cabinets/api-keys/create";
import { foundCabinet } from "@/server/cabinets/found";
import { hashPassword, passwordSchema } from "../password";
import { emailSchema, insertUser } from "../users";

export const newCabinetSchema = z.object({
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
