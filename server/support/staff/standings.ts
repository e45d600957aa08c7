import { and, eq, gt, inArray } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { supportGrants, supportRequests } from "@/db/schema/support";
import type { Person } from "@/server/access/person";
import { grantSchema } from "../grant";

/** With no grant, staff learn a cabinet's id and nothing else: not even its name. */
export const standingSchema = z.object({
  id: z.string(),
  grant: grantSchema.extend({ cabinetName: z.string() }).nullable(),
  requested: z.boolean(),
});

export async function standingsIn(person: Person, cabinetIds: string[]) {
  const rows = await db()
    .select({
      id: cabinets.id,
      cabinetName: cabinets.name,
      grant: supportGrants,
      reason: supportRequests.reason,
    })
    .from(cabinets)
    .leftJoin(
      supportGrants,
      and(eq(supportGrants.cabinetId, cabinets.id), gt(supportGrants.expiresAt, new Date())),
    )
    .leftJoin(
      supportRequests,
      and(eq(supportRequests.cabinetId, cabinets.id), eq(supportRequests.userId, person.id)),
    )
    .where(inArray(cabinets.id, cabinetIds))
    .orderBy(supportGrants.expiresAt, cabinets.id);
  return rows.map(({ id, cabinetName, grant, reason }) => ({
    id,
    grant: grant && { ...grant, cabinetName },
    requested: reason !== null,
  }));
}
