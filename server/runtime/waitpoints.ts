import { and, eq, inArray } from "drizzle-orm";
import { db, prepared, type Transaction } from "@/db/client";
import { waitpoints } from "@/db/schema/runs";
import { stringifyJson } from "@/server/expressions/json";
import type { Completion } from "@/server/nodes/context";
import { hostIfRunning } from "./host";
import type { NewWaitpoint } from "./journal";
import type { RunRef, RunStatus } from "./run";

const insertWaitpoint = prepared(
  "open-waitpoint",
  `insert into waitpoints (id, cabinet_id, run_id, node_id, kind, status, subject, due_at)
   values ($1, $2, $3, $4, $5, 'open', $6, $7)`,
);

export async function openWaitpoint(
  tx: Transaction,
  run: RunRef,
  nodeId: string,
  waitpoint: NewWaitpoint,
): Promise<void> {
  const { id, kind, subject, dueAt } = waitpoint;
  const subjectText = subject === undefined ? null : stringifyJson(subject);
  await insertWaitpoint(tx, [id, run.cabinetId, run.id, nodeId, kind, subjectText, dueAt && new Date(dueAt)]);
  if (dueAt !== undefined) tx.afterCommit(() => hostIfRunning()?.timers.expect(dueAt));
}

// Runs are locked before their waitpoints, as they are when a run ends.
const completeStatement = prepared<{ waitpoint: string; id: string; cabinetId: string; status: RunStatus }>(
  "complete-waitpoints",
  `with locked as (
     select id from runs where id = any(array(select run_id from waitpoints where id = any($1)))
     order by id for no key update
   ), completed as (
     update waitpoints set status = 'completed', completion = $2
     where id = any($1) and status = 'open' and run_id in (select id from locked)
     returning id, run_id
   ), woken as (
     update runs set due = true, status = case when status = 'waiting' then 'queued' else status end
     where id = any(array(select run_id from completed))
     returning id, cabinet_id, status
   )
   select completed.id as waitpoint, woken.id, woken.cabinet_id as "cabinetId", woken.status
   from completed join woken on woken.id = completed.run_id`,
);

/** Completes those that are still open, marks their runs due in the same transaction, and gives their ids. */
export async function completeWaitpoints(
  tx: Transaction,
  ids: string[],
  completion: Completion,
): Promise<string[]> {
  const completed = await completeStatement(tx, [ids, stringifyJson(completion)]);
  tx.afterCommit(() => {
    const running = hostIfRunning();
    for (const { id, waitpoint } of completed) running?.walkers.get(id)?.complete(waitpoint, completion);
    const queued = completed.filter(({ status }) => status === "queued");
    if (queued.length > 0) running?.engine.wake(queued.map(({ id, cabinetId }) => ({ id, cabinetId })));
  });
  return completed.map(({ waitpoint }) => waitpoint);
}

/** False when something else came first: another completion, its timeout, or its run's end. */
export async function completeWaitpoint(
  tx: Transaction,
  id: string,
  completion: Completion,
): Promise<boolean> {
  return (await completeWaitpoints(tx, [id], completion)).length > 0;
}

export async function readCompletions(
  ids: string[],
): Promise<{ id: string; completion: Completion | null }[]> {
  if (ids.length === 0) return [];
  return db()
    .select({ id: waitpoints.id, completion: waitpoints.completion })
    .from(waitpoints)
    .where(and(inArray(waitpoints.id, ids), eq(waitpoints.status, "completed")));
}
