import { eq } from "drizzle-orm";
import { db } from "@/db/client";
import { heldMessages } from "@/db/schema/channels";
import { pipelines } from "@/db/schema/pipelines";
import { Refusal } from "@/server/foundations/refusal";
import { deliver } from "./deliver";

/** For each receiver, so that one backlog doesn't keep the others waiting. */
const AT_ONCE = 200;

/** Starts the runs for held messages. Processes may do so side by side: each goes in order, and an id starts one run. */
export async function releaseHeld(stopping: AbortSignal): Promise<void> {
  const receivers = await db()
    .selectDistinct({ token: heldMessages.token })
    .from(heldMessages)
    .innerJoin(pipelines, eq(pipelines.id, heldMessages.pipelineId))
    .where(eq(pipelines.paused, false));

  for (const { token } of receivers) {
    await releaseOldest(token, stopping).catch((error: unknown) => {
      // They stay held, and the next round tries again.
      if (!(error instanceof Refusal)) throw error;
    });
  }
}

async function releaseOldest(token: string, stopping: AbortSignal): Promise<void> {
  for (let count = 0; count < AT_ONCE && !stopping.aborted; count++) {
    const [held] = await db()
      .select()
      .from(heldMessages)
      .where(eq(heldMessages.token, token))
      .orderBy(heldMessages.position)
      .limit(1);
    if (!held) return;
    await deliver(token, () => ({ delivery: held.delivery, answer: "async" }));
    await db().delete(heldMessages).where(eq(heldMessages.position, held.position));
  }
}
