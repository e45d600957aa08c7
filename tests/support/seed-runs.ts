import type pg from "pg";

interface Seeding {
  /** They are copies of this stored run, without its steps. */
  like: string;
  count: number;
  /** They begin at even intervals from then to `to`, in milliseconds since 1970. */
  from: number;
  to: number;
  /** SQL over `n`, which counts them from 0. */
  status?: string;
  tookMs?: string;
}

/** Stores a history of runs, and has the counts start over, since they only ever move forward. */
export async function seedRuns(client: pg.ClientBase | pg.Pool, seeding: Seeding): Promise<void> {
  const { like, count, from, to, status = "'succeeded'", tookMs = "20" } = seeding;
  await client.query(
    `insert into runs (id, cabinet_id, pipeline_id, version_id, status, mode, trigger, receiver_id, receiver_kind,
       created_at, ended_at, error, input)
     select overlay(lpad(to_hex(began), 12, '0') placing '-' from 9 for 0) || '-7' || substr(gen_random_uuid()::text, 16),
       cabinet_id, pipeline_id, version_id, seeded.status, mode, trigger, receiver_id, receiver_kind,
       to_timestamp(began / 1000.0),
       case when seeded.status <> 'waiting' then to_timestamp((began + ${tookMs}) / 1000.0) end,
       case when seeded.status = 'failed' then '{"code":"timeout","message":"The call got no answer."}' end, input
     from runs, generate_series(0, $2::int4 - 1) as n,
       lateral (select $3::int8 + ($4::int8 - $3) * n / $2 as began, ${status} as status) as seeded
     where id = $1`,
    [like, count, from, to],
  );
  await client.query(
    "update count_progress set through_id = ''; delete from run_counts; delete from uncounted_runs",
  );
}
