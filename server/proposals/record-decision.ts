import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { proposals } from "@/db/schema/proposals";
import type { Actor } from "@/server/access/actor";
import type { Proposal } from "./load";

export async function recordDecision(
  tx: Transaction,
  actor: Actor,
  { id }: Proposal,
  outcome: { decision: Proposal["decision"]; reason?: string },
): Promise<void> {
  await tx
    .update(proposals)
    .set({ ...outcome, decidedBy: actor.name, decidedAt: new Date() })
    .where(eq(proposals.id, id));
}
