import { eq, gt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { supportGrants, supportRequests } from "@/db/schema/support";
import { definePersonalUseCase } from "@/server/access/person";
import { standingSchema, standingsIn } from "./standings";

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
