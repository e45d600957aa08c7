import { describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/server/expressions/durations";
import { MASK } from "@/server/http/mask";
import { countRuns } from "@/server/runs/counts";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import type { Json } from "@/tests/support/rest";
import { drawCall, drawRespond, remoteFor, runsOf } from "@/tests/support/runs";
import { seedRuns } from "@/tests/support/seed-runs";

const backend = useBackend();
const divide = drawSet("divide", { share: "{{ 10 / input.body.n }}" });
const countAll = () => countRuns(new AbortController().signal, Date.now() + 1);

async function setUp() {
  const { api } = await backend.createCabinet();
  const ids = async (query: string) => (await api.get(`/runs?${query}`)).items.map((run: Json) => run.id);
  const total = async (query = "") => (await api.get(`/runs/stats?${query}`)).total;
  return { ...runsOf(api), ids, total };
}

describe("the list of runs", () => {
  test("it shows how each payload begins, whatever its size", async () => {
    const { api, publish } = await setUp();
    const pipeline = await publish(drawRespond(1));
    for (const length of [1, 200, 5000]) await pipeline.start({ note: "x".repeat(length) });
    const previews = (await api.get("/runs")).items.map((run: Json) => run.preview);
    const cut = `{"note":"${"x".repeat(70)}…`;
    expect(previews).toEqual([cut, cut, '{"note":"x"}']);
  });

  test("each filter narrows it, and the stats, before and after the runs are counted", async () => {
    const { api, publish, publishHelper, reaches, ids, total } = await setUp();
    const pipeline = await publish(divide);
    const { id: good } = await reaches(await pipeline.start({ n: 1 }), "succeeded");
    const { id: bad } = await reaches(await pipeline.start({ n: 0 }), "failed");
    await api.post(`/pipelines/${pipeline.id}/versions/1/republish`, { message: "Again" });
    const { run: simulated } = await api.post(`/runs/${good}/replay`, { mode: "simulation" });
    const helper = await publishHelper(drawRespond(1));
    const { run: other } = await api.post(`/pipelines/${helper.id}/test`, { mode: "real" });
    await Promise.all([simulated, other].map((run) => reaches(run, "succeeded")));

    const expected = {
      "": [other, simulated, bad, good],
      [`pipeline=${pipeline.id}`]: [simulated, bad, good],
      [`pipeline=${pipeline.id}&version=1`]: [bad, good],
      [`pipeline=${pipeline.id}&version=1&status=succeeded`]: [good],
      "status=failed": [bad],
      "status=waiting": [],
      "mode=simulation": [simulated],
      "receiver=subpipeline": [other],
    };
    for (const [query, runs] of Object.entries(expected)) {
      expect(await ids(query), query).toEqual(runs);
      expect((await total(query)).runs, query).toBe(runs.length);
    }
    await countAll();
    for (const [query, runs] of Object.entries(expected))
      expect((await total(query)).runs, query).toBe(runs.length);

    const stranger = await setUp();
    expect(await stranger.ids("")).toEqual([]);
    expect((await stranger.total()).runs).toBe(0);
    expect((await stranger.api.request("GET", `/runs/stats?pipeline=${pipeline.id}`)).status).toBe(404);
  });

  test("a version without its pipeline is refused with the fix", async () => {
    const { api } = await setUp();
    const { status, body } = await api.request("GET", "/runs?version=1");
    expect([status, body.error.message]).toEqual([422, expect.stringContaining("Give `pipeline`")]);
  });

  test("pages hold each run once, and time bounds are exact to the millisecond", async () => {
    const { api, run, ids } = await setUp();
    const from = Date.now() - 3 * DAY_MS;
    await seedRuns(db().$client, { like: (await run(drawRespond(1))).id, count: 25, from, to: from + 25 });

    let page = await api.get("/runs?limit=10");
    const seen: string[] = page.items.map((item: Json) => item.id);
    while (page.next) {
      page = await api.get(`/runs?limit=10&cursor=${page.next}`);
      seen.push(...page.items.map((item: Json) => item.id));
    }
    expect(new Set(seen).size).toBe(26);
    expect(seen).toEqual(seen.toSorted().reverse());

    const at = (ms: number) => new Date(from + ms).toISOString();
    const { items } = await api.get(`/runs?from=${at(5)}&to=${at(8)}`);
    expect(items.map((item: Json) => item.createdAt)).toEqual([at(7), at(6), at(5)]);
    expect(await ids("period=24h")).toHaveLength(1);
    expect(await ids("period=7d")).toHaveLength(26);
  });
});

describe("stats", () => {
  test("give volume, failures and latency for each bar of every period", async () => {
    const { api, run } = await setUp();
    const { id: like } = await run(drawRespond(1));
    const from = Date.now() - 30 * MINUTE_MS;
    const status = "case when n % 10 = 0 then 'failed' else 'succeeded' end";
    const tookMs = "case when n % 10 = 1 then 4000 else 100 end";
    await seedRuns(db().$client, { like, count: 1000, from, to: from + 1, status, tookMs });
    await seedRuns(db().$client, { like, count: 7, from: from - 50 * HOUR_MS, to: from - 49 * HOUR_MS });
    await seedRuns(db().$client, { like, count: 3, from: from - 41 * DAY_MS, to: from - 40 * DAY_MS });
    await countAll();

    for (const [period, runs] of Object.entries({
      "1h": 1001,
      "24h": 1001,
      "7d": 1008,
      "30d": 1008,
      "90d": 1011,
    })) {
      const { total, bars } = await api.get(`/runs/stats?period=${period}`);
      expect(total, period).toMatchObject({ runs, failed: 100, p50: 100 });
      expect(total.p95).toBeCloseTo(4000, -2);
      const busy = bars.find((bar: Json) => Date.parse(bar.from) <= from && from < Date.parse(bar.to));
      expect(busy.failed, period).toBe(100);
      expect(bars.reduce((sum: number, bar: Json) => sum + bar.runs, 0)).toBe(runs);
    }
  });

  test("count a run once, though it ends after counting has passed it", async () => {
    const { api, run, reaches, approvalOf, total } = await setUp();
    const { id } = await run(
      draw("ask", "approval", { question: "Go?" }, { approved: divide }),
      { n: 0 },
      "waiting",
    );
    await countAll();
    expect(await total()).toMatchObject({ runs: 1, failed: 0, p50: null });

    await api.post(`/approvals/${(await approvalOf(id)).id}`, { decision: "approved" });
    await reaches(id, "failed");
    expect(await total()).toMatchObject({ runs: 1, failed: 1 });
    await countAll();
    expect(await total()).toMatchObject({ runs: 1, failed: 1 });
  });

  test("forget the failure of a resumed run, and of its child", async () => {
    const { api, run, reaches, publishHelper, total } = await setUp();
    let status = 400;
    const remote = await remoteFor(undefined, () => ({ status }));
    const helper = await publishHelper(drawCall("call", remote.url));
    const { id } = await run(draw("child", "subpipeline", { pipeline: helper.id }), {}, "failed");
    await countAll();
    expect(await total()).toMatchObject({ runs: 2, failed: 2 });

    status = 200;
    await api.post(`/runs/${id}/resume`);
    await reaches(id, "succeeded");
    expect(await total()).toMatchObject({ runs: 2, failed: 0 });
    await countAll();
    expect(await total()).toMatchObject({ runs: 2, failed: 0 });
  });
});

describe("a run's trace", () => {
  test("holds one turn of a loop, and is left out while nothing has changed", async () => {
    const { api, run } = await setUp();
    const body = drawSet("double", { twice: "{{ exchange.item * 2 }}" });
    const { id, steps } = await run(draw("each", "foreach", { items: "input.body" }, { body }), [1, 2, 3]);
    expect(steps).toHaveLength(5);

    const { trace, mark } = await api.get(`/runs/${id}/trace?turns=each:2`);
    expect(trace.stepCount).toBe(5);
    expect(trace.steps.slice(2)).toMatchObject([
      { node: "double", times: 3, produced: { "exchange.twice": 6 } },
    ]);
    expect(await api.get(`/runs/${id}/trace?since=${mark}`)).not.toHaveProperty("trace");
  });

  test("links a run and its replays both ways", async () => {
    const { api, run } = await setUp();
    const { id } = await run(drawRespond(1), { n: 2n ** 60n });
    const { run: replay } = await api.post(`/runs/${id}/replay`, { mode: "simulation" });
    expect((await api.get(`/runs/${id}/trace`)).replays).toMatchObject([{ id: replay }]);
    expect(await api.get(`/runs/${replay}/trace`)).toMatchObject({ replayOf: id, replays: [] });
    expect((await api.get(`/runs/${replay}/payload`)).payload).toEqual({ n: 2n ** 60n });
  });

  test("of a test masks the credentials typed into its headers and query", async () => {
    const { api, publish } = await setUp();
    const { id } = await publish(drawRespond(1));
    const typed = { headers: { authorization: "Bearer typed", shop: "north" }, query: { token: "typed" } };
    const { run } = await api.post(`/pipelines/${id}/test`, { mode: "simulation", ...typed });
    const { input } = await api.get(`/runs/${run}/input`);
    expect(input).toMatchObject({ headers: { authorization: MASK, shop: "north" }, query: { token: MASK } });
  });

  test("keeps the draft that was tested, and shows its secret as saved", async () => {
    const { api } = await setUp();
    const document = documentOf(drawStart(drawRespond(1), { hmac_secret: "never-shown" }));
    const { id, revision } = await api.post("/pipelines", { name: "Orders", document });
    const { run } = await api.post(`/pipelines/${id}/test`, { mode: "simulation", version: "draft" });
    await api.put(`/pipelines/${id}/draft`, { revision, document: documentOf(drawStart(divide)) });

    const [start, answer] = (await api.get(`/runs/${run}/document`)).document.nodes;
    expect([start.config.receivers[0].config, answer.id]).toEqual([
      { hmac_secret: { saved: true } },
      "answer",
    ]);
    const { items } = await api.get(`/pipelines/${id}/test-receivers?version=draft`);
    expect(items).toEqual([{ id: "hook", kind: "webhook", sample: expect.anything(), lastRun: run }]);
  });
});

test("previews of expressions take no placeholder from a simulation, but what the last real run got", async () => {
  const { api, publish, reaches } = await setUp();
  const remote = await remoteFor(undefined, () => ({ body: { stock: 17 } }));
  const pipeline = await publish(drawCall("call", remote.url));
  async function keysAfter(mode: string) {
    const { run } = await api.post(`/pipelines/${pipeline.id}/test`, { payload: { mode }, mode });
    await reaches(run, "succeeded");
    return api.get(`/pipelines/${pipeline.id}/latest-keys`);
  }
  expect((await keysAfter("simulation")).produced).toEqual({});
  await keysAfter("real");
  expect(await keysAfter("simulation")).toMatchObject({
    input: { body: { mode: "simulation" } },
    produced: { call: { "exchange.call": { body: { stock: 17 } } } },
  });
});
