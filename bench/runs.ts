import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { queryAt } from "@/tests/support/database-url";
import type { Stage } from "./scenario";

/** Starts this many runs at an async webhook, 32 at a time. */
export async function startRuns(url: string, count: number, body: unknown = {}): Promise<void> {
  const { origin, pathname: path } = new URL(url);
  const pool = new Pool(origin, { connections: 32 });
  const request = {
    path,
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  let started = 0;
  async function send(): Promise<void> {
    while (started++ < count) {
      const reply = await pool.request(request);
      const text = await reply.body.text();
      if (reply.statusCode !== 202) throw new Error(`A run was refused: ${reply.statusCode} ${text}`);
    }
  }
  await Promise.all(Array.from({ length: 32 }, send)).finally(() => pool.close());
}

export async function countRuns({ portico }: Stage, pipeline: string, status: string): Promise<number> {
  const sql = "select count(*)::int as count from runs where pipeline_id = $1 and status = $2";
  return (await queryAt(portico.databaseUrl, sql, [pipeline, status]))[0]?.count;
}

export async function untilRuns(
  stage: Stage,
  pipeline: string,
  status: string,
  count: number,
): Promise<void> {
  const deadline = Date.now() + 300_000;
  while ((await countRuns(stage, pipeline, status)) < count) {
    if (Date.now() > deadline) throw new Error(`Fewer than ${count} runs were ${status} after five minutes.`);
    await sleep(200);
  }
}
