import { count, eq } from "drizzle-orm";
import type pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { db, dedicatedClient } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { useBackend } from "@/tests/support/backend";
import { draw } from "@/tests/support/documents";
import { callHook } from "@/tests/support/rest";
import { drawRespond, runsOf, until } from "@/tests/support/runs";
import { seedRuns } from "@/tests/support/seed-runs";

const backend = useBackend();

async function runsLeft(pipelineId: string): Promise<number | undefined> {
  const [row] = await db().select({ runs: count() }).from(runs).where(eq(runs.pipelineId, pipelineId));
  return row?.runs;
}

async function connected(): Promise<pg.Client> {
  const client = dedicatedClient();
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

async function withHistory() {
  const { api } = await backend.createCabinet();
  const { publish, reaches } = runsOf(api);
  const pipeline = await publish(draw("wait", "wait", { seconds: 3600 }));
  const like = await pipeline.start();
  await reaches(like, "waiting");
  const client = await connected();
  await seedRuns(client, { like, count: 1200, from: Date.now() - 60_000, to: Date.now() - 1000 });
  return { api, pipeline, client };
}

/** The session that waits for a lock in a delete. */
function blockedDelete(): Promise<unknown> {
  return until(async () => {
    const { rows } = await db().execute(
      "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock' and query like 'delete%'",
    );
    return rows[0]?.pid;
  });
}

test.each(["pipeline", "cabinet"])(
  "a %s's runs are gone before its last transaction, and no new run waits for that",
  async (what) => {
    const { api, pipeline, client } = await withHistory();
    const other = await (
      await backend.createRuns()
    ).publish(drawRespond("Here"), {
      reply: "sync",
    });
    const { name } = await api.get("/cabinet");

    // The last transaction has to delete this row, so it lasts until the test lets it go.
    await client.query("begin");
    await client.query("select from versions where pipeline_id = $1 for update", [pipeline.id]);
    const deleted =
      what === "cabinet"
        ? api.request("DELETE", "/cabinet", { name })
        : api.request("DELETE", `/pipelines/${pipeline.id}`);
    await blockedDelete();

    expect(await runsLeft(pipeline.id)).toBe(0);
    expect((await callHook(pipeline.url)).status).toBe(503);
    expect((await callHook(other.url)).body).toBe("Here");
    await client.query("commit");
    expect((await deleted).status).toBe(200);
    expect((await callHook(pipeline.url)).status).toBe(404);
  },
);

test("a pipeline that can't be deleted keeps its runs, and isn't paused", async () => {
  const { api } = await backend.createCabinet();
  const { publishHelper, run } = runsOf(api);
  const helper = await publishHelper(drawRespond("Done"));
  await run(draw("call", "subpipeline", { pipeline: helper.id }));

  expect((await api.request("DELETE", `/pipelines/${helper.id}`)).status).toBe(409);
  expect(await runsLeft(helper.id)).toBe(1);
  expect((await api.get(`/pipelines/${helper.id}`)).paused).toBe(false);
});

test("a delete that is cut off leaves an audit entry and a paused pipeline, which can run or be deleted", async () => {
  const { api, pipeline, client } = await withHistory();
  const path = `/pipelines/${pipeline.id}`;
  await client.query("begin");
  await client.query("select from versions where pipeline_id = $1 for update", [pipeline.id]);
  const deleted = api.request("DELETE", path);
  await client.query("select pg_cancel_backend($1)", [await blockedDelete()]);
  expect((await deleted).status).toBeGreaterThanOrEqual(500);
  await client.query("commit");

  expect(await api.get(path)).toMatchObject({ paused: true, version: 1 });
  expect((await api.get("/audit-log")).items[0].action).toBe("pipeline.clear_history");
  await api.put(`${path}/paused`, { paused: false });
  await runsOf(api).reaches(await pipeline.start(), "waiting");
  await api.delete(path);
  expect(await runsLeft(pipeline.id)).toBe(0);
});
