import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { invitations, members } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { Refusal } from "@/server/foundations/refusal";
import { audit } from "../audit";
import { lockCabinet } from "../load";
import { membersOf } from "../members/load";
import { refuseIfFull } from "../members/rules";
import { rememberCabinet } from "../open";
import { openInvitation } from "./load";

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
