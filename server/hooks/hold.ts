import { eq } from "drizzle-orm";
import { db } from "@/db/client";
import { heldMessages } from "@/db/schema/channels";
import type { Delivery } from "@/server/receivers/context";
import { Refusal } from "@/server/foundations/refusal";
import type { Accepted } from "@/server/runtime/accept";
import type { Endpoint } from "./endpoint";

const MOST_HELD = 10_000;

/**
 * Holds the deliveries if their runs are refused, or if earlier ones are held, which they mustn't overtake.
 * One that is held twice, or that did start its run, is told by its id when it is released.
 */
export async function startOrHold(
  token: string,
  { cabinet, pipelineId }: Endpoint,
  deliveries: Delivery[],
  start: () => Promise<Accepted[] | undefined>,
): Promise<Accepted[] | undefined> {
  const held = await db().$count(heldMessages, eq(heldMessages.token, token));
  if (held === 0) {
    try {
      return await start();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  if (held + deliveries.length > MOST_HELD) {
    const most = MOST_HELD.toLocaleString("en");
    throw new Refusal("unavailable", `This receiver holds at most ${most} messages. Send this again later.`);
  }
  const rows = deliveries.map((delivery) => ({ cabinetId: cabinet.id, pipelineId, token, delivery }));
  await db().insert(heldMessages).values(rows);
  return [];
}
