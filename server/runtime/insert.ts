import { hash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { db, prepared, type Executor } from "@/db/client";
import { databaseError } from "@/db/errors";
import { newId } from "@/db/id";
import { cabinets } from "@/db/schema/cabinets";
import { runs } from "@/db/schema/runs";
import { stringifyJson } from "@/server/expressions/json";
import { Refusal } from "@/server/refusal";
import { Batcher } from "./batch";
import type { Run, RunRequest, RunStatus } from "./run";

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
  const input = { ...request.input, entry_kind: kind, receiver, time };
  return {
    run: { ...request, id: newId(), createdAt, input, options },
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

const insertStatement = prepared<{ id: string }>(
  "insert-runs",
  `with incoming as (
     select * from unnest(
       $1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[], $9::text[],
       $10::text[], $11::text[], $12::text[], $13::text[], $14::text[], $15::float8[], $16::text[], $17::text[],
       $18::text[], $19::text[], $20::int8[], $21::int4[]
     ) with ordinality as incoming(
       id, cabinet_id, pipeline_id, version_id, status, mode, trigger, receiver_id, receiver_kind,
       lane, delivery, parent_id, waitpoint_id, owner, created_at, options, answer,
       input, entries, epoch, allowance, arrival
     )
   ), accepted as (
     insert into runs (
       id, cabinet_id, pipeline_id, version_id, status, mode, trigger, receiver_id, receiver_kind,
       lane, delivery, parent_id, waitpoint_id, owner, created_at, ended_at, options, answer, input
     )
     select id, cabinet_id, pipeline_id, version_id, status, mode, trigger, receiver_id, receiver_kind,
       lane, delivery, parent_id, waitpoint_id, owner, to_timestamp(created_at / 1000),
       case when status = 'succeeded' then greatest(now(), to_timestamp(created_at / 1000)) end, options, answer, input
     from incoming
     where epoch is null or epoch = (select epoch from cabinets where id = incoming.cabinet_id)
     order by arrival
     on conflict do nothing
     returning id
   ), stored as (
     select * from incoming where id in (select id from accepted)
   ), journaled as (
     insert into journal (run_id, cabinet_id, seq, entries)
     select id, cabinet_id, 0, entries from stored where entries is not null
   ), counted as (
     insert into usage (cabinet_id, month, runs, allowance)
     select cabinet_id, date_trunc('month', now() at time zone 'utc'), count(*), min(allowance)
     from stored where mode = 'real' and parent_id is null
     group by cabinet_id order by cabinet_id
     on conflict (cabinet_id, month) do update set runs = usage.runs + excluded.runs, allowance = excluded.allowance
   )
   select id from accepted`,
);

const columns: ((insert: Insert) => string | number | null | undefined)[] = [
  ({ run }) => run.id,
  ({ run }) => run.cabinetId,
  ({ run }) => run.pipelineId,
  ({ run }) => run.versionId,
  ({ status }) => status,
  ({ run }) => run.mode,
  ({ run }) => run.trigger,
  ({ run }) => run.receiver.id,
  ({ run }) => run.receiver.kind,
  ({ run }) => laneOf(run),
  ({ delivery }) => delivery,
  ({ run }) => run.parentId,
  ({ run }) => run.waitpointId,
  ({ owner }) => owner,
  ({ run }) => run.createdAt,
  ({ run }) => (Object.values(run.options).some(Boolean) ? stringifyJson(run.options) : null),
  ({ answer }) => answer,
  ({ input }) => input,
  ({ entries }) => entries,
  ({ gate }) => gate?.epoch,
  ({ gate }) => gate?.allowance,
];

/** Gives a way to tell which of them were stored. */
export async function insertRuns(
  executor: Executor,
  inserts: Insert[],
): Promise<(insert: Insert) => boolean> {
  const rows = await insertStatement(
    executor,
    columns.map((column) => inserts.map(column)),
  );
  const stored = new Set(rows.map(({ id }) => id));
  return ({ run }) => stored.has(run.id);
}

function batcher(): Batcher<Insert, boolean> {
  return new Batcher(
    (inserts) => insertRuns(db(), inserts),
    ({ input, entries }) => input.length + (entries?.length ?? 0),
  );
}

const shared = batcher();
/** A cabinet that has used up its runs fails every batch that it is in, so it is kept out of the others'. */
const apart = batcher();
const exhausted = new Set<string>();

/** Commits a run that came from outside, unless its cabinet has changed or it was delivered before. */
export async function admit(insert: Insert): Promise<Acceptance> {
  const { run, gate } = insert;
  const batch = exhausted.has(run.cabinetId) ? apart : shared;
  if (batch.length > MOST_UNCOMMITTED)
    throw new Refusal("unavailable", "Portico is overloaded. Send it again shortly.");

  try {
    if (!(await batch.add(insert))) return await whyNotStored(insert);
  } catch (error) {
    if (databaseError(error)?.constraint !== "usage_within_allowance") throw error;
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
