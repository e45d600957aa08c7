import { hash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { databaseError } from "@/db/errors";
import { newId } from "@/db/id";
import { cabinets } from "@/db/schema/cabinets";
import { runs } from "@/db/schema/runs";
import { gathered, type Columns } from "@/db/shareable";
import { stringifyJson } from "@/server/expressions/json";
import { Refusal } from "@/server/foundations/refusal";
import type { Run, RunRequest, RunStatus } from "../run";
import { Batcher } from "./batch";

/** Past this many runs waiting for their first commit, callers are told to come back. */
const MOST_UNCOMMITTED = 4096;

/** What the caller knew of the cabinet when it decided to start the run. */
export interface Gate {
  /** The run is accepted only while the cabinet's epoch is still this. */
  epoch?: number;
  /** The most real runs in a month, or null for no limit. */
  allowance: number | null;
}

/** A run's first write. The texts are JSON. */
export interface Insert {
  run: Run;
  input: string;
  gate?: Gate;
  delivery?: string;
  status: RunStatus;
  owner?: string;
  entries?: string;
  answer?: string;
}

export type Acceptance = { stale: true } | { stale: false; runId: string; duplicate: boolean };

export function newRun({ deliveryId, options = {}, ...request }: RunRequest): Omit<Insert, "status"> {
  const createdAt = Date.now();
  const { id: receiver, kind } = request.receiver;
  const time =
    options.replayOf && request.input.time ? request.input.time : new Date(createdAt).toISOString();
  // Not a spread with fields after it, which is slow enough in Node 20 to show on a path that every run takes.
  const input = Object.assign({}, request.input, { entry_kind: kind, receiver, time });
  return {
    run: Object.assign(request, { id: newId(), createdAt, input, options }),
    input: stringifyJson(input),
    delivery: deliveryId === undefined ? undefined : digest(`${receiver} ${deliveryId}`),
  };
}

/** Simulations change no conversation, so they needn't take turns. */
export function laneOf({ mode, options }: Run): string | undefined {
  return mode === "real" && options.conversation !== undefined
    ? laneOfConversation(options.conversation)
    : undefined;
}

export function laneOfConversation(conversation: string): string {
  return digest(conversation);
}

/** A sender's text may be long or hold a NUL, and an index takes neither. */
export function digest(text: string): string {
  return hash("sha256", JSON.stringify(text), "base64url").slice(0, 27);
}

const columns: Columns<Insert> = {
  id: ["text", ({ run }) => run.id],
  cabinet_id: ["text", ({ run }) => run.cabinetId],
  pipeline_id: ["text", ({ run }) => run.pipelineId],
  version_id: ["text", ({ run }) => run.versionId],
  status: ["text", ({ status }) => status],
  mode: ["text", ({ run }) => run.mode],
  trigger: ["text", ({ run }) => run.trigger],
  receiver_id: ["text", ({ run }) => run.receiver.id],
  receiver_kind: ["text", ({ run }) => run.receiver.kind],
  lane: ["text", ({ run }) => laneOf(run)],
  delivery: ["text", ({ delivery }) => delivery],
  parent_id: ["text", ({ run }) => run.parentId],
  waitpoint_id: ["text", ({ run }) => run.waitpointId],
  owner: ["text", ({ owner }) => owner],
  options: [
    "text",
    ({ run }) => (Object.values(run.options).some(Boolean) ? stringifyJson(run.options) : null),
  ],
  answer: ["json", ({ answer }) => answer],
  input: ["json", ({ input }) => input],
};
const copied = Object.keys(columns).join(", ");

/**
 * Gives a row if the run was stored. A sub-pipeline's run is counted only where the plan has a limit, so that
 * elsewhere it needn't wait for the row of `usage`.
 */
export const insertRun = gathered<Insert>(
  "insert-runs",
  {
    ...columns,
    created_ms: ["float8", ({ run }) => run.createdAt],
    entries: ["json", ({ entries }) => entries],
    epoch: ["int8", ({ gate }) => gate?.epoch],
    allowance: ["int4", ({ gate }) => gate?.allowance],
  },
  `, accepted as (
     insert into runs (${copied}, created_at, ended_at)
     select ${copied}, to_timestamp(created_ms / 1000),
       case when status = 'succeeded' then greatest(now(), to_timestamp(created_ms / 1000)) end
     from incoming
     where epoch is null or epoch = (select epoch from cabinets where id = incoming.cabinet_id)
     order by item
     on conflict do nothing
     returning id
   ), stored as (
     select item, id, cabinet_id, mode, parent_id, receiver_kind, entries, allowance
     from incoming where id in (select id from accepted)
   ), journaled as (
     insert into journal (run_id, cabinet_id, seq, entries)
     select id, cabinet_id, 0, entries from stored where entries is not null
   ), counted as (
     insert into usage (cabinet_id, month, runs, allowance)
     select cabinet_id, date_trunc('month', now() at time zone 'utc'), count(*), min(allowance)
     from stored where mode = 'real' and parent_id is null
     group by cabinet_id order by cabinet_id
     on conflict (cabinet_id, month) do update set runs = usage.runs + excluded.runs, allowance = excluded.allowance
   ), counted_calls as (
     update usage set runs = usage.runs + calls.count
     from (
       select cabinet_id, count(*) from stored
       where mode = 'real' and parent_id is not null and receiver_kind = 'subpipeline' group by cabinet_id
     ) calls
     where usage.cabinet_id = calls.cabinet_id and month = date_trunc('month', now() at time zone 'utc')
       and usage.allowance is not null
   )
   select item from stored`,
);

function batcher(): Batcher<Insert, object | undefined> {
  return new Batcher(
    (inserts) => insertRun.all(db(), inserts),
    ({ input, entries }) => input.length + (entries?.length ?? 0),
  );
}

const shared = batcher();
/** A cabinet that has used up its runs fails every batch that it is in, so it is kept out of the others'. */
const apart = batcher();
const exhausted = new Set<string>();
/** Megabytes take long to write, and the usual runs shouldn't queue behind them. */
const bulky = batcher();
const BULKY_LENGTH = 256 * 1024;

function batchFor({ run, input }: Insert) {
  if (exhausted.has(run.cabinetId)) return apart;
  // The runs of a conversation must be stored in the order they came.
  return input.length > BULKY_LENGTH && !laneOf(run) ? bulky : shared;
}

/** Commits a run that came from outside, unless its cabinet has changed or it was delivered before. */
export async function admit(insert: Insert): Promise<Acceptance> {
  const { run, gate } = insert;
  const batch = batchFor(insert);
  if (batch.length > MOST_UNCOMMITTED)
    throw new Refusal("unavailable", "Portico is overloaded. Send it again shortly.");

  try {
    if (!(await batch.add(insert))) return await whyNotStored(insert);
  } catch (error) {
    if (!isPastAllowance(error)) throw error;
    exhausted.add(run.cabinetId);
    const allowance = gate?.allowance?.toLocaleString("en");
    throw new Refusal(
      "plan",
      `This cabinet has used its plan's ${allowance} runs for the month. PRO has no limit.`,
    );
  }
  if (run.mode === "real") exhausted.delete(run.cabinetId);
  return { stale: false, runId: run.id, duplicate: false };
}

export function isPastAllowance(error: unknown): boolean {
  return databaseError(error)?.constraint === "usage_within_allowance";
}

async function whyNotStored({ run, delivery, gate }: Insert): Promise<Acceptance> {
  if (delivery === undefined) return { stale: true };
  const [first] = await db()
    .select({ id: runs.id, epoch: cabinets.epoch })
    .from(runs)
    .innerJoin(cabinets, eq(cabinets.id, runs.cabinetId))
    .where(and(eq(runs.pipelineId, run.pipelineId), eq(runs.delivery, delivery)));
  // What verified this delivery may be out of date, and then its sender mustn't get the first one's answer.
  if (!first || (gate?.epoch ?? first.epoch) !== first.epoch) return { stale: true };
  return { stale: false, runId: first.id, duplicate: true };
}
