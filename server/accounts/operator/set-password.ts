import { db, transaction } from "@/db/client";
import { parseInput } from "@/server/access/parse-input";
import { replacePassword } from "../change-password";
import { hashPassword } from "../password";
import { loadUser } from "../users";
import { newCabinetSchema } from "./create-cabinet";

export async function setPassword(input: { email: string; password: string }): Promise<void> {
  const { email, password } = parseInput(newCabinetSchema.omit({ plan: true }), input);
  const user = await loadUser(db(), email);
  const passwordHash = await hashPassword(password);
  await transaction((tx) => replacePassword(tx, user.id, passwordHash));
}
