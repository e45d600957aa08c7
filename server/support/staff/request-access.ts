import { z } from "zod";
import { db, transaction } from "@/db/client";
import { supportRequests } from "@/db/schema/support";
import { roleAllows } from "@/server/access/actor";
import { definePersonalUseCase } from "@/server/access/person";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { throttle } from "@/server/access/throttle";
import { audit } from "@/server/cabinets/audit";
import { loadCabinet } from "@/server/cabinets/load";
import { membersOf } from "@/server/cabinets/members/load";
import { settings } from "@/server/foundations/settings";
import { sendMail } from "@/server/mail/send";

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
