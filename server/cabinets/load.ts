import { eq } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { Refusal } from "@/server/foundations/refusal";

export type Cabinet = typeof cabinets.$inferSelect;

export async function loadCabinet(executor: Executor, id: string): Promise<Cabinet> {
  return found(await selectCabinet(executor, id));
}

/** Serializes changes that count against a limit. Rows that refer to the cabinet can still be written. */
export async function lockCabinet(tx: Executor, id: string): Promise<Cabinet> {
  return found(await selectCabinet(tx, id).for("no key update"));
}

function selectCabinet(executor: Executor, id: string) {
  return executor.select().from(cabinets).where(eq(cabinets.id, id));
}

function found([cabinet]: Cabinet[]): Cabinet {
  if (!cabinet) throw new Refusal("not_found", "There is no such cabinet.");
  return cabinet;
}
