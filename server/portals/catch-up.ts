import { and, arrayContains, asc, eq, inArray, isNotNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { messages, mirrors } from "@/db/schema/portals";
import { runs } from "@/db/schema/runs";
import { Refusal } from "@/server/foundations/refusal";
import { hasEnded, type RunRef } from "@/server/runtime/run";
import { isRun } from "@/server/runtime/store/rows";
import { completeWaitpoint } from "@/server/runtime/waitpoints";
import { failAsks, isWaiting, lockMailbox, markDelivered } from "./mailbox";
import type { Message } from "./message";

/**
 * A resumed run handles its messages again. It also waits again for its questions, whose helpers may have answered
 * or ended since it stopped.
 */
export async function catchUpAsks(tx: Transaction, run: RunRef, waitpointIds: string[]): Promise<void> {
  await tx.update(messages).set({ failed: false }).where(eq(messages.runId, run.id));
  await requireOwnMessages(tx, run);
  if (waitpointIds.length === 0) return;
  const own = tx
    .select({ id: mirrors.id })
    .from(mirrors)
    .innerJoin(runs, and(eq(runs.cabinetId, mirrors.cabinetId), eq(runs.pipelineId, mirrors.pipelineId)))
    .where(isRun(run));
  const asks = await tx
    .select({ ask: messages, helperStatus: runs.status })
    .from(messages)
    .leftJoin(runs, and(eq(runs.id, messages.runId), eq(runs.cabinetId, messages.cabinetId)))
    .where(and(inArray(messages.fromMirrorId, own), inArray(messages.waitpointId, waitpointIds)));

  for (const { ask, helperStatus } of asks) {
    if (ask.status === "answered") await takeAnswer(tx, run, ask);
    else if (ask.status === "superseded" || (helperStatus && hasEnded(helperStatus))) {
      const message =
        "Its question went unanswered while this run was stopped. Routes shows what became of it.";
      await failAsks(tx, [ask], { code: "no_reply", message });
    }
  }
}

/** A message that started it, or that it picked up, is another run's once it has been delivered again. */
async function requireOwnMessages(tx: Transaction, run: RunRef): Promise<void> {
  const lost = and(
    eq(messages.cabinetId, run.cabinetId),
    isNotNull(messages.earlierRunIds),
    arrayContains(messages.earlierRunIds, [run.id]),
  );
  if ((await tx.$count(messages, lost)) === 0) return;
  throw new Refusal(
    "conflict",
    "A message of this run was delivered again, so resuming would handle it twice. Routes shows where it is now, and can deliver the run's other messages again.",
  );
}

async function takeAnswer(tx: Transaction, run: RunRef, ask: Message): Promise<void> {
  const mirror = await lockMailbox(tx, ask.fromMirrorId);
  const [late] = await tx
    .select()
    .from(messages)
    .where(and(eq(messages.mirrorId, ask.fromMirrorId), isWaiting, eq(messages.answers, ask.id)))
    .orderBy(asc(messages.position))
    .limit(1);
  if (!mirror || !late || !ask.waitpointId) {
    const message =
      "Its answer came while this run was stopped, and a later run of the conversation has picked it up.";
    return failAsks(tx, [ask], { code: "no_reply", message });
  }
  await markDelivered(tx, mirror, [late], run.id);
  await completeWaitpoint(tx, ask.waitpointId, { outcome: "done", value: late.text });
}
