import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { supportGrants, supportRequests } from "@/db/schema/support";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";

const LONGEST_GRANT_MINUTES = 30 * 24 * 60;

export const grantSchema = z.object({
  realReplays: z.boolean(),
  closedCanvases: z.boolean(),
  expiresAt: timeSchema,
});

export const grantSupportAccess = defineUseCase({
  summary:
    "Let support staff read and replay the cabinet's runs for a limited time. It replaces any earlier grant.",
  needs: "administer",
  input: z.object({
    minutes: z.number().int().min(1).max(LONGEST_GRANT_MINUTES),
    realReplays: z.boolean().default(false),
    closedCanvases: z.boolean().default(false),
  }),
  output: grantSchema,
  run: (actor, { minutes, ...allows }) =>
    transaction(async (tx) => {
      const grant = { ...allows, grantedBy: actor.name, expiresAt: new Date(Date.now() + minutes * 60_000) };
      await tx
        .insert(supportGrants)
        .values({ cabinetId: actor.cabinetId, ...grant })
        .onConflictDoUpdate({ target: supportGrants.cabinetId, set: grant });
      await tx.delete(supportRequests).where(eq(supportRequests.cabinetId, actor.cabinetId));
      await audit(tx, actor, "support_access.grant", { minutes, ...allows });
      return grant;
    }),
});
