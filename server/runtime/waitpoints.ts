import { and, eq, inArray } from "drizzle-orm";
import { db, type Transaction } from "@/db/client";
import { waitpoints } from "@/db/schema/runs";
import { gathered } from "@/db/shareable";
import { stringifyJson } from "@/server/expressions/json";
import type { Completion } from "@/server/nodes/context";
import { hostIfRunning } from "./host";
import type { NewWaitpoint } from "./journal/journal";
import type { RunRef, RunStatus } from "./run";

type Opening = NewWaitpoint & { run: RunRef; nodeId: string };

const insertWaitpoint = gathered<Opening>(
  "open-waitpoints",
  {
    id: ["text", ({ id }) => id],
    cabinet_id: ["text", ({ run }) => run.cabinetId],
    run_id: ["text", ({ run }) => run.id],
    node_id: ["text", ({ nodeId }) => nodeId],
    kind: ["text", ({ kind }) => kind],
    subject: ["text", ({ subject }) => (subject === undefined ? null : stringifyJson(subject))],
    due_ms: ["float8", ({ dueAt }) => dueAt],
  },
  `insert into waitpoints (id, cabinet_id, run_id, node_id, kind, status, subject, due_at)
   select id, cabinet_id, run_id, node_id, kind, 'open', subject, to_timestamp(due_ms / 1000) from incoming`,
);

export async function openWaitpoint(tx: Transaction, opening: Opening): Promise<void> {
  const { dueAt } = opening;
  await insertWaitpoint(tx, opening);
  if (dueAt !== undefined) tx.afterCommit(() => hostIfRunning()?.timers.expect(dueAt));
}

// Runs are locked before their waitpoints, as they are when a run ends.
const complete = gathered<{ id: string; completion: Completion }, RunRef & { status: RunStatus }>(
  "complete-waitpoints",
  { id: ["text", ({ id }) => id], completion: ["json", ({ completion }) => stringifyJson(completion)] },
  `, locked as (
     select id from runs where id = any(array(select run_id from waitpoints where id = any($1)))
     order by id for no key update
   ), completed as (
     update waitpoints set status = 'completed', completion = incoming.completion
     from incoming
     where waitpoints.id = any($1) and waitpoints.id = incoming.id and status = 'open'
       and run_id in (select id from locked)
     returning item, run_id
   ), woken as (
     update runs set due = true, status = case when status = 'waiting' then 'queued' else status end
     where id = any(array(select run_id from completed))
     returning id, cabinet_id, status
   )
   select item, id, cabinet_id as "cabinetId", status from completed join woken on id = run_id`,
);

/**
 * Completes it, and marks its run due in the same transaction. False when something else came first: another
 * completion, its timeout, or its run's end.
 */
export async function completeWaitpoint(
  tx: Transaction,
  id: string,
  completion: Completion,
): Promise<boolean> {
  const run = await complete(tx, { id, completion });
  if (!run) return false;
  tx.afterCommit(() => {
    const running = hostIfRunning();
    running?.walkers.get(run.id)?.complete(id, completion);
    if (run.status === "queued") running?.engine.wake([run]);
  });
  return true;
}

/** Gives the ids of those that were still open. */
export async function completeWaitpoints(
  tx: Transaction,
  ids: string[],
  completion: Completion,
): Promise<string[]> {
  const completed = await Promise.all(ids.map((id) => completeWaitpoint(tx, id, completion)));
  return ids.filter((_, index) => completed[index]);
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
