import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { invitations, members } from "@/db/schema/cabinets";
import { memberRoles } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "../audit";
import { isMember, lockMember } from "./load";
import { authorizeOver, refuseIfLastOwner } from "./rules";

export const changeRole = defineUseCase({
  summary: "Change a member's role. It holds from their next request, for their API keys too.",
  needs: "administer",
  input: z.object({ id: idSchema, role: z.enum(memberRoles) }),
  output: z.object({}),
  run: (actor, { id, role }) =>
    transaction(async (tx) => {
      const member = await lockMember(tx, actor.cabinetId, id);
      if (member.role === role) return {};
      authorizeOver(actor, member.role);
      authorizeOver(actor, role);
      refuseIfLastOwner(member);

      await tx.update(members).set({ role }).where(isMember(actor.cabinetId, id));
      if (memberRoles.indexOf(role) > memberRoles.indexOf(member.role)) {
        // An open invitation would let them come back with the role that they lost.
        await tx
          .delete(invitations)
          .where(
            and(
              eq(invitations.cabinetId, actor.cabinetId),
              eq(invitations.userId, id),
              isNull(invitations.usedAt),
            ),
          );
      }
      await audit(tx, actor, "member.change_role", { id, name: member.email, from: member.role, to: role });
      return {};
    }),
});
