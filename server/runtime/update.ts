import { db, prepared, type Executor } from "@/db/client";
import { Batcher } from "./batch";
import type { RunRef, RunStatus } from "./run";

/** A write to a stored run. The texts are JSON. */
export interface Update {
  run: RunRef;
  fence: number;
  /** Any status but `running` gives the run up. */
  status: RunStatus;
  seq?: number;
  entries?: string;
  answer?: string;
  error?: string;
  checkpoint?: string;
}

export interface Updated {
  id: string;
  /** A run that asked to wait is `queued` instead if a waitpoint was completed meanwhile. */
  status: RunStatus;
}

const updateStatement = prepared<Updated>(
  "update-runs",
  `with incoming as (
     select * from unnest(
       $1::text[], $2::text[], $3::int4[], $4::text[], $5::int4[], $6::text[], $7::text[], $8::text[], $9::text[]
     ) as incoming(id, cabinet_id, fence, status, seq, entries, answer, error, checkpoint)
   ), updated as (
     update runs set
       status = case when incoming.status = 'waiting' and runs.due then 'queued' else incoming.status end,
       owner = case when incoming.status = 'running' then runs.owner end,
       fence = runs.fence + (incoming.status <> 'running')::int,
       ended_at = case
         when incoming.status in ('succeeded', 'failed', 'cancelled') then greatest(now(), runs.created_at) end,
       answer = coalesce(runs.answer, incoming.answer),
       error = incoming.error,
       checkpoint = case when incoming.status <> 'succeeded' then coalesce(incoming.checkpoint, runs.checkpoint) end
     from incoming
     where runs.id = any($1) and runs.id = incoming.id and runs.cabinet_id = incoming.cabinet_id
       and runs.fence = incoming.fence
     returning runs.id, runs.status
   ), journaled as (
     insert into journal (run_id, cabinet_id, seq, entries)
     select id, cabinet_id, seq, entries from incoming
     where entries is not null and id in (select id from updated)
     on conflict do nothing
   )
   select id, status from updated`,
);

const columns: ((update: Update) => string | number | undefined)[] = [
  ({ run }) => run.id,
  ({ run }) => run.cabinetId,
  ({ fence }) => fence,
  ({ status }) => status,
  ({ seq }) => seq,
  ({ entries }) => entries,
  ({ answer }) => answer,
  ({ error }) => error,
  ({ checkpoint }) => checkpoint,
];

/**
 * Writes each update whose fence is still the run's; the others give nothing. Sending one twice does no
 * harm, so it can be sent again when its answer was lost.
 */
async function updateRuns(
  executor: Executor,
  updates: Update[],
): Promise<(update: Update) => Updated | undefined> {
  const rows = await updateStatement(
    executor,
    columns.map((column) => updates.map(column)),
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ({ run }) => byId.get(run.id);
}

export async function updateRun(executor: Executor, update: Update): Promise<Updated | undefined> {
  return (await updateRuns(executor, [update]))(update);
}

const shared = new Batcher<Update, Updated | undefined>(
  (updates) => updateRuns(db(), updates),
  ({ entries, checkpoint }) => (entries?.length ?? 0) + (checkpoint?.length ?? 0),
);

const inBatch = new Map<string, Promise<unknown>>();

/** Shares its commit with other runs' updates. */
export function commitUpdate(update: Update): Promise<Updated | undefined> {
  const { id } = update.run;
  // A walker that lost its run may still have a write waiting, and one statement can't tell two writes of a run apart.
  const earlier = inBatch.get(id);
  if (earlier) return earlier.then(() => commitUpdate(update));

  const written = shared.add(update);
  const forget = () => inBatch.delete(id);
  inBatch.set(id, written.then(forget, forget));
  return written;
}
