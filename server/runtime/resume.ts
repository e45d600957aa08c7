import { and, eq, inArray, or } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { journal, runs, waitpoints } from "@/db/schema/runs";
import { awaitedChildren, completionOf } from "./end";
import { host } from "./host";
import type { CallEntry } from "./journal/entry";
import type { RunRef } from "./run";
import { isRun, loadLedger } from "./store/rows";
import { completeWaitpoint } from "./waitpoints";

/**
 * Queues a failed or cancelled run again. Its finished steps stand, it waits again for what it was waiting
 * for, and the children that failed it are resumed too. False if it isn't such a run.
 */
export async function resumeRun(tx: Transaction, { id, cabinetId }: RunRef): Promise<boolean> {
  const [row] = await tx
    .update(runs)
    .set({ status: "queued", error: null, endedAt: null })
    .where(and(isRun({ id, cabinetId }), inArray(runs.status, ["failed", "cancelled"])))
    .returning({ checkpoint: runs.checkpoint });
  if (!row) return false;

  const ledger = await loadLedger(tx, { id, checkpoint: row.checkpoint });
  const failedWaits = ledger
    .failedCalls()
    .flatMap(({ status, waitpoint }) => (status === "failed" && waitpoint) || []);
  const failedChildren = await awaitedChildren(tx, [id], failedWaits);
  const reopened = await reopenWaitpoints(
    tx,
    id,
    failedChildren.flatMap(({ waitpointId }) => waitpointId ?? []),
  );
  await tx
    .insert(journal)
    .values({ runId: id, cabinetId, seq: ledger.seq, entries: [{ resumed: true, reopened }] });

  for (const child of await awaitedChildren(tx, [id], reopened)) {
    if (child.status !== "succeeded" || !child.waitpointId) await resumeRun(tx, child);
    else
      await completeWaitpoint(
        tx,
        child.waitpointId,
        completionOf({ status: "succeeded", answer: child.answer ?? undefined }),
      );
  }
  await host().onResume(tx, { id, cabinetId }, reopened);
  await failWaitsForDeleted(tx, cabinetId, ledger.waitingCalls());
  tx.afterCommit(() => host().engine.start([{ id, cabinetId }]));
  return true;
}

/** A child may have gone since, with its pipeline or with old history, and would never answer. */
async function failWaitsForDeleted(tx: Transaction, cabinetId: string, waiting: CallEntry[]): Promise<void> {
  const message = "The run that it was waiting for has been deleted.";
  for (const { child, waitpoint } of waiting) {
    if (!child || !waitpoint || (await tx.$count(runs, isRun({ id: child, cabinetId }))) > 0) continue;
    await completeWaitpoint(tx, waitpoint, { outcome: "failed", code: "cancelled", message });
  }
}

async function reopenWaitpoints(tx: Transaction, runId: string, failed: string[]): Promise<string[]> {
  const reopened = await tx
    .update(waitpoints)
    .set({ status: "open", completion: null })
    .where(
      and(eq(waitpoints.runId, runId), or(eq(waitpoints.status, "closed"), inArray(waitpoints.id, failed))),
    )
    .returning({ id: waitpoints.id });
  return reopened.map(({ id }) => id);
}
