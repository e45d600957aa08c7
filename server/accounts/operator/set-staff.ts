import { eq } from "drizzle-orm";
import { db } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { loadUser } from "../users";

export const grantStaff = (input: { email: string }) => setStaff(input.email, true);
export const revokeStaff = (input: { email: string }) => setStaff(input.email, false);

async function setStaff(email: string, staff: boolean): Promise<void> {
  const user = await loadUser(db(), email);
  await db().update(users).set({ staff }).where(eq(users.id, user.id));
}
