import { eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { pipelines } from "@/db/schema/pipelines";
import { defineUseCase } from "@/server/access/use-case";
import { closeBilling } from "@/server/billing/close";
import { releaseBotsOfCabinet } from "@/server/channels/telegram/plan";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { writePaused } from "@/server/pipelines/set-paused";
import { expireMessages } from "@/server/portals/expire";
import { deleteRuns } from "@/server/runs/delete";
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
    await pauseAll(cabinet.id);
    await deleteRuns(cabinet.id);
    await expireMessages({ cabinetId: cabinet.id }, new Date());
    await transaction(async (tx) => {
      await releaseBotsOfCabinet(tx, cabinet.id);
      await tx.delete(cabinets).where(eq(cabinets.id, cabinet.id));
    });
    // Its audit log has gone with it.
    log.info({ cabinet: cabinet.id, user: actor.userId }, "a cabinet was deleted");
    return {};
  },
});

/** A run that came during the delete would wait for it, and so would the other cabinets' runs in the same commit. */
function pauseAll(cabinetId: string): Promise<void> {
  return transaction(async (tx) => {
    const own = await tx
      .select({ id: pipelines.id })
      .from(pipelines)
      .where(eq(pipelines.cabinetId, cabinetId))
      .for("no key update");
    for (const { id } of own) await writePaused(tx, { id, cabinetId }, true);
  });
}
