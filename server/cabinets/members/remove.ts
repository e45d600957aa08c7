import { z } from "zod";
import { transaction } from "@/db/client";
import { members } from "@/db/schema/cabinets";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "../audit";
import { isMember, lockMember } from "./load";
import { authorizeOver, refuseIfLastOwner } from "./rules";

export const removeMember = defineUseCase({
  summary: "Remove a member, with the API keys and open invitations that they made.",
  needs: "administer",
  input: z.object({ id: idSchema }),
  output: z.object({}),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const member = await lockMember(tx, actor.cabinetId, id);
      authorizeOver(actor, member.role);
      refuseIfLastOwner(member);
      await tx.delete(members).where(isMember(actor.cabinetId, id));
      await audit(tx, actor, "member.remove", { id, name: member.email });
      return {};
    }),
});
