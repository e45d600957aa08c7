import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { defineUseCase } from "@/server/access/use-case";
import { closeBilling } from "@/server/billing/close";
import { log } from "@/server/log";
import { Refusal } from "@/server/refusal";
import { loadCabinet } from "./load";

export const removeCabinet = defineUseCase({
  summary: "Delete the cabinet and everything in it, and cancel its subscription. Confirm with its name.",
  needs: "own",
  input: z.object({ name: z.string() }),
  output: z.object({}),
  async run(actor, { name }) {
    const cabinet = await loadCabinet(db(), actor.cabinetId);
    if (name !== cabinet.name) {
      throw new Refusal("invalid", `To delete the cabinet, give its exact name: ${cabinet.name}`);
    }
    // First, so that nobody is left paying for a cabinet that is gone.
    await closeBilling(cabinet.id);
    await db().delete(cabinets).where(eq(cabinets.id, cabinet.id));
    // Its audit log has gone with it.
    log.info({ cabinet: cabinet.id, user: actor.userId }, "a cabinet was deleted");
    return {};
  },
});
