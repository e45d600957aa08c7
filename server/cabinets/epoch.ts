import { eq, sql } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";

/** Makes every process reload what it has cached about the cabinet, before it accepts the next run. */
export async function raiseEpoch(tx: Executor, cabinetId: string): Promise<void> {
  await tx
    .update(cabinets)
    .set({ epoch: sql`${cabinets.epoch} + 1` })
    .where(eq(cabinets.id, cabinetId));
}
