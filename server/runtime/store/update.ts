import { gathered } from "@/db/shareable";
import type { RunRef, RunStatus } from "../run";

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

/**
 * Writes the update if its fence is still the run's, and otherwise gives nothing. A run that asked to wait is
 * `queued` instead if a waitpoint was completed meanwhile. Sending an update twice does no harm, so it can be
 * sent again when its answer was lost.
 */
export const updateRun = gathered<Update, { status: RunStatus }>(
  "update-runs",
  {
    id: ["text", ({ run }) => run.id],
    cabinet_id: ["text", ({ run }) => run.cabinetId],
    fence: ["int4", ({ fence }) => fence],
    status: ["text", ({ status }) => status],
    seq: ["int4", ({ seq }) => seq],
    entries: ["json", ({ entries }) => entries],
    answer: ["json", ({ answer }) => answer],
    error: ["json", ({ error }) => error],
    checkpoint: ["json", ({ checkpoint }) => checkpoint],
  },
  `, updated as (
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
     returning item, runs.status
   ), journaled as (
     insert into journal (run_id, cabinet_id, seq, entries)
     select id, cabinet_id, seq, entries from incoming
     where entries is not null and item in (select item from updated)
     on conflict do nothing
   )
   select item, status from updated`,
);
