import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { invitations } from "@/db/schema/cabinets";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { notFound } from "@/server/foundations/refusal";
import { audit } from "../audit";
import { isUnused } from "./load";

export const withdrawInvitation = defineUseCase({
  summary: "Withdraw an invitation, so that its link stops working.",
  needs: "administer",
  input: z.object({ id: idSchema }),
  output: z.object({}),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const [invitation] = await tx
        .delete(invitations)
        .where(and(isUnused(actor.cabinetId), eq(invitations.id, id)))
        .returning();
      if (!invitation) throw notFound("invitation");
      await audit(tx, actor, "invitation.withdraw", { id, name: invitation.email });
      return {};
    }),
});
