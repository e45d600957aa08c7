import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { supportGrants } from "@/db/schema/support";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";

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
