import { and, eq, gt, inArray } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { runs } from "@/db/schema/runs";
import { supportGrants, supportRequests } from "@/db/schema/support";
import { roleAllows } from "@/server/access/actor";
import { definePersonalUseCase, type Person } from "@/server/access/person";
import { throttle } from "@/server/access/throttle";
import { idSchema, lineSchema } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { loadCabinet } from "@/server/cabinets/load";
import { membersOf } from "@/server/cabinets/members";
import { sendMail } from "@/server/mail/send";
import { Refusal } from "@/server/refusal";
import { settings } from "@/server/settings";
import { grantSchema } from "./grant";

/** With no grant, staff learn a cabinet's id and nothing else: not even its name. */
const standingSchema = z.object({
  id: z.string(),
  grant: grantSchema.extend({ cabinetName: z.string() }).nullable(),
  requested: z.boolean(),
});

async function standingsIn(person: Person, cabinetIds: string[]) {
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

export const listSupportCabinets = definePersonalUseCase({
  needs: "staff",
  input: z.object({}),
  output: z.array(standingSchema),
  async run(person) {
    const granted = db()
      .select({ id: supportGrants.cabinetId })
      .from(supportGrants)
      .where(gt(supportGrants.expiresAt, new Date()));
    const asked = db()
      .select({ id: supportRequests.cabinetId })
      .from(supportRequests)
      .where(eq(supportRequests.userId, person.id));
    const rows = await granted.union(asked);
    return standingsIn(
      person,
      rows.map(({ id }) => id),
    );
  },
});

export const findForSupport = definePersonalUseCase({
  needs: "staff",
  input: z.object({ id: idSchema }),
  output: z.object({ cabinet: standingSchema, run: z.string().optional() }),
  async run(person, { id }) {
    const [run] = await db()
      .select({ id: runs.id, cabinetId: runs.cabinetId })
      .from(runs)
      .where(eq(runs.id, id));
    const [cabinet] = await standingsIn(person, [run?.cabinetId ?? id]);
    if (!cabinet) {
      throw new Refusal(
        "not_found",
        "No cabinet or run has this id. Check it with the customer; an old run may have expired.",
      );
    }
    return { cabinet, run: run?.id };
  },
});

export const requestSupportAccess = definePersonalUseCase({
  needs: "staff",
  input: z.object({ cabinet: idSchema, reason: lineSchema(500) }),
  output: z.object({}),
  async run(person, { cabinet: cabinetId, reason }) {
    const cabinet = await loadCabinet(db(), cabinetId);
    throttle("requests to this cabinet", `${person.id} ${cabinetId}`, { perSecond: 1 / 600, burst: 5 });
    await transaction(async (tx) => {
      await tx
        .insert(supportRequests)
        .values({ cabinetId, userId: person.id, reason })
        .onConflictDoUpdate({
          target: [supportRequests.cabinetId, supportRequests.userId],
          set: { reason, createdAt: new Date() },
        });
      await audit(tx, { cabinetId, staff: person }, "support_access.request", { reason });
    });

    const admins = (await membersOf(db(), cabinetId)).filter(({ role }) => roleAllows(role, "administer"));
    const paragraphs = [
      `${person.email}, of Portico's support staff, asks to read the runs of "${cabinet.name}":`,
      reason,
      "They see nothing until an admin of that cabinet agrees, here:",
      `${settings().url}/settings/support`,
    ];
    await Promise.all(
      admins.map(({ email }) =>
        sendMail({ to: email, subject: "Portico support asks for access", paragraphs }),
      ),
    );
    return {};
  },
});
