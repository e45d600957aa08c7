import { and, eq, inArray } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs, waitpoints } from "@/db/schema/runs";
import { stringifyJson } from "@/server/expressions/json";
import type { Completion } from "@/server/nodes/context";
import { outwardEnding } from "./closed";
import { host, type Ending } from "./host";
import { hasEnded, type RunRef } from "./run";
import { wakeNextInLane } from "./store/lanes";
import { isRun } from "./store/rows";
import { updateRun, type Update } from "./store/update";
import { completeWaitpoint } from "./waitpoints";

interface EndingRun extends RunRef {
  pipelineId: string;
  lane?: string | null;
  waitpointId?: string | null;
}

/**
 * Ends a run with all that follows from it: raises its fence, closes its waitpoints, cancels the children
 * that it awaited, answers its caller and releases its conversation. False if the fence had moved.
 */
export async function endRun(
  tx: Transaction,
  run: EndingRun,
  ending: Ending,
  write: Pick<Update, "fence" | "seq" | "entries" | "answer">,
): Promise<boolean> {
  const error = ending.error && stringifyJson(ending.error);
  if (!(await updateRun(tx, { run, status: ending.status, error, ...write }))) return false;

  // A run succeeds only when none of its branches waits.
  if (ending.status !== "succeeded") await cancelChildren(tx, [run.id], await closeWaitpoints(tx, run));
  if (run.waitpointId)
    await completeWaitpoint(
      tx,
      run.waitpointId,
      completionOf(await outwardEnding(tx, run.pipelineId, ending)),
    );
  await host().onEnd(tx, run, ending);

  tx.afterCommit(() => {
    host().outcomes.announce(run.id, ending);
    wakeNextInLane(run);
  });
  return true;
}

/** False if it had ended already. */
export async function cancelRun(tx: Transaction, run: RunRef): Promise<boolean> {
  const { status, fence, pipelineId, lane, waitpointId, answer } = runs;
  const [row] = await tx
    .select({ status, fence, pipelineId, lane, waitpointId, answer })
    .from(runs)
    .where(isRun(run))
    .for("no key update");
  if (!row || hasEnded(row.status)) return false;

  tx.afterCommit(() => {
    host().walkers.get(run.id)?.abandon();
    host().engine.wake([run]);
  });
  const ending = { status: "cancelled", answer: row.answer ?? undefined } as const;
  return endRun(tx, { id: run.id, cabinetId: run.cabinetId, ...row }, ending, { fence: row.fence });
}

async function closeWaitpoints(tx: Transaction, run: RunRef): Promise<string[]> {
  const closed = await tx
    .update(waitpoints)
    .set({ status: "closed" })
    .where(and(eq(waitpoints.runId, run.id), eq(waitpoints.status, "open")))
    .returning({ id: waitpoints.id });
  return closed.map(({ id }) => id);
}

/** The children whose ends these waitpoints of these runs were waiting for. */
export async function awaitedChildren(tx: Transaction, parentIds: string[], waitpointIds: string[]) {
  if (waitpointIds.length === 0) return [];
  const { id, cabinetId, status, waitpointId, answer } = runs;
  return tx
    .select({ id, cabinetId, status, waitpointId, answer })
    .from(runs)
    .where(and(inArray(runs.parentId, parentIds), inArray(runs.waitpointId, waitpointIds)));
}

export async function cancelChildren(
  tx: Transaction,
  parentIds: string[],
  waitpointIds: string[],
): Promise<void> {
  for (const child of await awaitedChildren(tx, parentIds, waitpointIds)) await cancelRun(tx, child);
}

export function completionOf({ status, answer, error }: Ending): Completion {
  if (status === "succeeded")
    return { outcome: "done", value: answer?.body ?? null, guessed: answer?.guessed };
  if (status === "cancelled")
    return { outcome: "failed", code: "cancelled", message: "The run that it called was cancelled." };
  return { outcome: "failed", code: error?.code ?? "failed", message: error?.message ?? "" };
}
