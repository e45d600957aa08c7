import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { supportRequests } from "@/db/schema/support";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";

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
