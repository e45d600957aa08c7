import { z } from "zod";
import { transaction } from "@/db/client";
import { members } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { idSchema } from "@/server/access/schemas";
import { audit } from "../audit";
import { isMember, lockMember } from "./load";
import { refuseIfLastOwner } from "./rules";

export const leaveCabinet = definePersonalUseCase({
  needs: "person",
  input: z.object({ cabinet: idSchema }),
  output: z.object({}),
  run: (person, { cabinet: cabinetId }) =>
    transaction(async (tx) => {
      const member = await lockMember(tx, cabinetId, person.id);
      refuseIfLastOwner(member);
      await tx.delete(members).where(isMember(cabinetId, person.id));
      await audit(
        tx,
        { cabinetId, userId: person.id, name: person.name, role: member.role },
        "cabinet.leave",
      );
      return {};
    }),
});
