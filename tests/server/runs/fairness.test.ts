import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { db } from "@/db/client";
import { host } from "@/server/runtime/host";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawSet, type Drawn } from "@/tests/support/documents";
import { storedRuns } from "@/tests/support/hooks";
import { drawSend, PORT, portalsOf } from "@/tests/support/portals";
import { callHook } from "@/tests/support/rest";
import { drawCall, drawReceiver, drawRespond, heldRemote, runsOf, until } from "@/tests/support/runs";

const backend = useBackend();

async function answersAnotherCabinet(): Promise<void> {
  const { url } = await (await backend.createRuns()).publish(drawRespond("served"), { reply: "sync" });
  expect((await callHook(url)).body).toBe("served");
}

test("a cabinet that has more runs than the process has room for leaves room for another, and all of them finish", async () => {
  const remote = await heldRemote();
  const flood = await (
    await backend.createRuns()
  ).publish(drawCall("call", `${remote.url}/held`, { timeout_seconds: 120 }));
  for (let batch = 0; batch < 14; batch++) await Promise.all(Array.from({ length: 50 }, () => flood.start()));
  const count = async (status: string) =>
    (await storedRuns(flood.id)).filter((run) => run.status === status).length;

  expect([await count("running"), await count("queued")]).toEqual([600, 100]);
  await answersAnotherCabinet();
  remote.release();
  await until(async () => (await count("succeeded")) === 700);
  expect(remote.requests).toHaveLength(700);
});

test("a run that computes for a long time lets others be served, and can be cancelled", async () => {
  const runs = await backend.createRuns();
  const inner = draw(
    "inner",
    "foreach",
    { items: "input.body" },
    { body: drawSet("sort", { n: "{{ sum(sort(input.body)) }}" }) },
  );
  const endless = await runs.publish(draw("outer", "foreach", { items: "input.body" }, { body: inner }));
  const run = await endless.start(Array.from({ length: 5000 }, (_, index) => index));

  await answersAnotherCabinet();
  await runs.api.post(`/runs/${run}/cancel`);
  await until(() => host().walkers.size === 0);
});

test("a run whose trace would grow without bound fails at the limit", async () => {
  const runs = await backend.createRuns();
  const loop = draw(
    "each",
    "foreach",
    { items: "input.body.items" },
    { body: drawSet("copy", { text: "{{ input.body.text }}" }) },
  );
  const pipeline = await runs.publish(loop);
  await pipeline.start({ items: Array(200).fill(0), text: "x".repeat(900_000) });

  const error = await until(async () => (await storedRuns(pipeline.id))[0]?.error);
  expect(error).toMatchObject({ code: "trace_limit", message: expect.stringContaining("100 MB") });
});

test("waiting runs hold no walker", async () => {
  const pipeline = await (await backend.createRuns()).publish(draw("long", "wait", { seconds: 3600 }));
  await Promise.all(Array.from({ length: 20 }, () => pipeline.start()));
  await until(async () => (await storedRuns(pipeline.id)).every(({ status }) => status === "waiting"));
  await until(() => host().walkers.size === 0);
});

test("a run whose steps the database refuses fails, and isn't walked again and again", async () => {
  const remote = await heldRemote();
  const runs = await backend.createRuns();
  const pipeline = await runs.publish(
    drawCall("call", `${remote.url}/held`, {}, { next: drawSet("unwritable", { n: 1 }) }),
  );
  const run = await pipeline.start();
  await remote.got("/held");
  await db().execute(sql`alter table journal add check (entries not like '%unwritable%') not valid`);
  remote.release();

  expect((await runs.reaches(run, "failed")).error.code).toBe("internal");
  expect(remote.requests).toHaveLength(1);
});

test("sub-pipelines and portals in loops stop at the limit of one run's children, and others are served", async () => {
  backend.configure({ PORTICO_MAX_CHILD_RUNS: "30" });
  onTestFinished(() => backend.configure({ PORTICO_MAX_CHILD_RUNS: "" }));
  const { api } = await backend.createCabinet();
  const { publish, publishHelper, reaches, list } = runsOf(api);
  const portals = portalsOf(api);
  const forEach = (body: Drawn) => draw("each", "foreach", { items: "input.body", concurrency: 4 }, { body });

  const leaf = await api.publish(documentOf(drawReceiver("portal", { port: PORT }, [])));
  const middle = await publishHelper(forEach(drawSend({ text: "tea" })));
  await portals.connect(middle, leaf);
  const top = await publish(
    forEach(draw("call", "subpipeline", { pipeline: middle.id, payload: "{{ input.body }}", retries: 0 })),
  );
  const children = async () => (await list(middle.id)).length + (await list(leaf.id)).length;

  await reaches(await top.start(Array(5).fill(0)), "succeeded");
  expect(await children()).toBe(30);

  const flood = await top.start(Array(10_000).fill(0));
  await answersAnotherCabinet();
  const { error } = await reaches(flood, "failed");
  expect(error).toMatchObject({ code: "fan_out_limit", message: expect.stringContaining("30 others") });
  expect(await children()).toBeLessThanOrEqual(60);
});
