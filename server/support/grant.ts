import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { supportGrants, supportRequests } from "@/db/schema/support";
import { liveGrant } from "@/server/access/support";
import { defineUseCase, timeSchema } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";

const LONGEST_GRANT_MINUTES = 30 * 24 * 60;

export const grantSchema = z.object({
  realReplays: z.boolean(),
  closedCanvases: z.boolean(),
  expiresAt: timeSchema,
});

export const getSupportAccess = defineUseCase({
  summary: "Read the access that support staff have now, and their open requests for it.",
  needs: "administer",
  input: z.object({}),
  output: z.object({
    grant: grantSchema.extend({ grantedBy: z.string() }).nullable(),
    requests: z.array(z.object({ email: z.string(), reason: z.string(), createdAt: timeSchema })),
  }),
  async run({ cabinetId }) {
    const requests = await db()
      .select({ email: users.email, reason: supportRequests.reason, createdAt: supportRequests.createdAt })
      .from(supportRequests)
      .innerJoin(users, eq(users.id, supportRequests.userId))
      .where(eq(supportRequests.cabinetId, cabinetId))
      .orderBy(desc(supportRequests.createdAt));
    return { grant: (await liveGrant(cabinetId)) ?? null, requests };
  },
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

export const revokeSupportAccess = defineUseCase({
  summary: "End support staff's access now.",
  needs: "administer",
  input: z.object({}),
  output: z.object({}),
  run: (actor) =>
    transaction(async (tx) => {
      const { rowCount } = await tx.delete(supportGrants).where(eq(supportGrants.cabinetId, actor.cabinetId));
      if (rowCount) await audit(tx, actor, "support_access.revoke");
      return {};
    }),
});

export const declineSupportRequests = defineUseCase({
  summary: "Decline support staff's open requests for access.",
  needs: "administer",
  input: z.object({}),
  output: z.object({}),
  run: (actor) =>
    transaction(async (tx) => {
      const { rowCount } = await tx
        .delete(supportRequests)
        .where(eq(supportRequests.cabinetId, actor.cabinetId));
      if (rowCount) await audit(tx, actor, "support_access.decline");
      return {};
    }),
});
