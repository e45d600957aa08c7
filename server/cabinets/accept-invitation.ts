import { eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { cabinets, invitations, members, users } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { hashToken } from "@/server/access/token";
import { usable } from "@/server/accounts/links";
import { Refusal } from "@/server/refusal";
import { audit } from "./audit";
import { refuseIfFull } from "./invitations";
import { lockCabinet } from "./load";
import { membersOf } from "./members";
import { rememberCabinet } from "./memberships";

/** What the holder of an invitation's link may know. */
export async function openInvitation(token: string, executor: Executor = db()) {
  const { id, cabinetId, email, role, usedAt, expiresAt } = invitations;
  const [invitation] = await executor
    .select({ id, cabinetId, email, role, usedAt, expiresAt, cabinet: cabinets.name, inviter: users.name })
    .from(invitations)
    .innerJoin(cabinets, eq(cabinets.id, cabinetId))
    .innerJoin(users, eq(users.id, invitations.userId))
    .where(eq(invitations.tokenHash, hashToken(token)));
  return usable(invitation, "invitation", "Ask an admin of the cabinet to invite you again.");
}

export const acceptInvitation = definePersonalUseCase({
  needs: "person",
  input: z.object({ token: z.string().max(200) }),
  output: z.object({}),
  async run(person, { token }) {
    const { cabinetId } = await openInvitation(token);
    return transaction(async (tx) => {
      const cabinet = await lockCabinet(tx, cabinetId);
      // Read again under the lock, so that it is used only once.
      const { id, email, role } = await openInvitation(token, tx);
      if (email !== person.email) {
        throw new Refusal("forbidden", `This invitation is for ${email}. Sign in with that address.`);
      }
      refuseIfFull(
        cabinet,
        (await membersOf(tx, cabinetId)).length,
        "Ask an admin of the cabinet to make room.",
      );

      await tx.update(invitations).set({ usedAt: new Date() }).where(eq(invitations.id, id));
      await tx.insert(members).values({ cabinetId, userId: person.id, role });
      await audit(tx, { cabinetId, userId: person.id, name: person.name, role }, "cabinet.join", { role });
      await rememberCabinet(tx, person, cabinetId);
      return {};
    });
  },
});
