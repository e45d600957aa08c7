import { z } from "zod";
import { db } from "@/db/client";
import { memberRoles } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { unusedInvitations } from "./load";

export const listInvitations = defineUseCase({
  summary: "List the invitations that nobody has used yet.",
  needs: "administer",
  input: z.object({}),
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        email: z.string(),
        role: z.enum(memberRoles),
        expiresAt: timeSchema,
        expired: z.boolean(),
      }),
    ),
  }),
  async run(actor) {
    const rows = await unusedInvitations(db(), actor.cabinetId);
    return { items: rows.map((row) => ({ ...row, expired: row.expiresAt <= new Date() })) };
  },
});
