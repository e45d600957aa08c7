import { and, asc, eq, gt, lt, or, sql, type SQL } from "drizzle-orm";
import { db, transaction, type Executor, type Transaction } from "@/db/client";
import { idAt } from "@/db/id";
import { countProgress, runCounts } from "@/db/schema/run-counts";
import { runs } from "@/db/schema/runs";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/server/expressions/durations";
import type { RunRef } from "@/server/runtime/run";

/** A run gets its id a moment before it is committed, so counting stays this far behind. */
const LAG_MS = 15_000;
const RUNS_AT_ONCE = 20_000;

const grains = [
  { grain: MINUTE_MS, keptMs: 2 * HOUR_MS },
  { grain: HOUR_MS, keptMs: 8 * DAY_MS },
  { grain: DAY_MS, keptMs: 91 * DAY_MS },
];

/** Over the columns of `runs`. Each band is half as long again as the one before. */
export const beganMs = sql<number>`round(date_part('epoch', created_at) * 1000)::int8`;
export const tookMs = sql<number>`greatest(date_part('epoch', ended_at - created_at) * 1000, 0)`;
export const bandOfRun = sql<number>`ceil(ln(${tookMs} + 1) / ln(1.5::float8))::int2`;

const countedColumns = sql.raw(
  "runs.id, runs.cabinet_id, pipeline_id, version_id, receiver_kind, mode, status, created_at, ended_at",
);

/** Adds the ended runs among `moved` to the counts, or with -1 takes them away. */
function addMoved(sign: 1 | -1): SQL {
  const kept = grains.map(({ grain, keptMs }) => sql`(${grain}::int4, ${Date.now() - keptMs}::int8)`);
  return sql`
    insert into run_counts (cabinet_id, grain, start, pipeline_id, version_id, receiver_kind, mode, status, band, runs, ms)
    select cabinet_id, grain, minute / grain * grain, pipeline_id, version_id, receiver_kind, mode, status, band,
      ${sign}::int4 * sum(runs), ${sign}::int4 * sum(ms)
    from (
      select cabinet_id, ${beganMs} / ${MINUTE_MS} * ${MINUTE_MS} as minute, pipeline_id, version_id, receiver_kind, mode,
        status, ${bandOfRun} as band, count(*) as runs, sum(${tookMs}) as ms
      from moved where ended_at is not null
      group by 1, 2, 3, 4, 5, 6, 7, 8
    ) as minutes
    join (values ${sql.join(kept, sql`, `)}) as grains (grain, since) on minute >= since
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
    on conflict on constraint run_counts_pk
    do update set runs = run_counts.runs + excluded.runs, ms = run_counts.ms + excluded.ms`;
}

export async function countedThrough(executor: Executor): Promise<string> {
  const [progress] = await executor.select().from(countProgress);
  return progress?.throughId ?? "";
}

/** Brings the counts up to the runs that began before this time. */
export async function countRuns(signal: AbortSignal, before = Date.now() - LAG_MS): Promise<void> {
  await db().insert(countProgress).values({}).onConflictDoNothing();
  for (let more = true; more && !signal.aborted;)
    more = await transaction((tx) => countSome(tx, idAt(before)));
}

async function countSome(tx: Transaction, beforeId: string): Promise<boolean> {
  const [progress] = await tx.select().from(countProgress).for("update");
  const after = progress?.throughId ?? "";
  const batch = tx
    .select({ id: runs.id })
    .from(runs)
    .where(and(gt(runs.id, after), lt(runs.id, beforeId)))
    .orderBy(asc(runs.id))
    .limit(RUNS_AT_ONCE)
    .as("batch");
  const [found] = await tx
    .select({ last: sql<string | null>`max(id)`, size: sql<number>`count(*)::int4` })
    .from(batch);
  const through = found?.last ?? after;

  // The lock on their pipelines leaves out the runs of one that is being deleted.
  await tx.execute(sql`
    with ended as (
      delete from uncounted_runs using runs
      where runs.id = run_id and runs.cabinet_id = uncounted_runs.cabinet_id and ended_at is not null
      returning ${countedColumns}
    ), reached as (
      select ${countedColumns} from runs where id > ${after} and id <= ${through}
      union all select * from ended
    ), kept as (
      select id from pipelines where id in (select pipeline_id from reached) for key share
    ), moved as (
      select * from reached where pipeline_id in (select id from kept)
    ), deferred as (
      insert into uncounted_runs (run_id, cabinet_id) select id, cabinet_id from moved where ended_at is null
    )
    ${addMoved(1)}`);
  if (through !== after) await tx.update(countProgress).set({ throughId: through });
  return found?.size === RUNS_AT_ONCE;
}

/** Call it before a resume, which may reopen the run and those under it. Each is counted again once it has ended. */
export async function uncountRun(tx: Transaction, { id, cabinetId }: RunRef): Promise<void> {
  const [progress] = await tx.select().from(countProgress).for("share");
  await tx.execute(sql`
    with recursive family as (
      select ${countedColumns} from runs where id = ${id} and cabinet_id = ${cabinetId}
      union all
      select children.* from family, lateral (
        select ${countedColumns} from runs where parent_id = family.id and status in ('failed', 'cancelled')
      ) as children
    ), deferred as (
      insert into uncounted_runs (run_id, cabinet_id)
      select id, cabinet_id from family where id <= ${progress?.throughId ?? ""}
      on conflict do nothing returning run_id
    ), moved as (
      select * from family where id in (select run_id from deferred)
    )
    ${addMoved(-1)}`);
}

export async function dropOldCounts(): Promise<void> {
  const old = grains.map(({ grain, keptMs }) =>
    and(eq(runCounts.grain, grain), lt(runCounts.start, Date.now() - keptMs)),
  );
  await db()
    .delete(runCounts)
    .where(or(...old));
}
