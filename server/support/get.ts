import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { supportRequests } from "@/db/schema/support";
import { timeSchema } from "@/server/access/schemas";
import { liveGrant } from "@/server/access/support";
import { defineUseCase } from "@/server/access/use-case";
import { grantSchema } from "./grant";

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
