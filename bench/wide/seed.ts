import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { DAY_MS, MINUTE_MS } from "@/server/expressions/durations";
import { seedRuns } from "@/tests/support/seed-runs";

/** SQL for the id of a row's nth copy. */
export function copyId(column: string, n = "n"): string {
  return `left(${column}, 30) || lpad((${n})::text, 6, '0')`;
}

/** Copies the rows that match `like`, `count` times. `changes` are SQL over the row and `n`, which counts from 1. */
export async function copyRows(
  database: pg.Client,
  table: string,
  like: [column: string, value: string],
  count: number,
  changes: Record<string, string> = {},
): Promise<void> {
  const changed = Object.entries({ id: copyId("id"), ...changes }).map(([name, sql]) => `'${name}', ${sql}`);
  await database.query(
    `insert into ${table}
     select copy.* from (
       select jsonb_populate_record(original, jsonb_build_object(${changed.join(", ")})) as made
       from ${table} original, generate_series(1, $2::int4) as n where ${like[0]} = $1 offset 0
     ) copies, lateral (select (made).*) copy`,
    [like[1], count],
  );
}

/** Six days of runs like this one, spread over its pipeline's copies, and counted for the charts. */
export async function spreadRuns(database: pg.Client, like: string, copies: number, count: number) {
  const [run] = (await database.query("select cabinet_id from runs where id = $1", [like])).rows;
  const copy = `position % ${copies} + 1`;
  await database.query("begin");
  await seedRuns(database, { like, count, from: Date.now() - 6 * DAY_MS, to: Date.now() - MINUTE_MS });
  await database.query(
    `update runs set pipeline_id = ${copyId("pipeline_id", copy)}, version_id = ${copyId("version_id", copy)}
     where cabinet_id = $1 and id <> $2`,
    [run.cabinet_id, like],
  );
  await database.query("commit");

  const counted = "select from run_counts where cabinet_id = $1 and grain = $2 having sum(runs) >= $3";
  while ((await database.query(counted, [run.cabinet_id, DAY_MS, count])).rowCount === 0) await sleep(500);
}
