import { setTimeout } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import pg from "pg";
import { DAY_MS, MINUTE_MS } from "@/server/expressions/durations";
import { chromiumOptions } from "@/tests/support/chromium";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { signIn } from "@/tests/support/fixtures";
import { callHook, type RestClient } from "@/tests/support/rest";
import { seedRuns } from "@/tests/support/seed-runs";
import type { Row, Stage } from "../scenario";

const HISTORY = 1_000_000;
const ROUNDS = 5;

async function medianMs(work: (round: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    await work(round);
    times.push(performance.now() - began);
  }
  return times.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2] ?? NaN;
}

/** A month of one pipeline's runs: one in a hundred failed, and only the very first is on version 1. */
async function seedHistory(api: RestClient, database: pg.Client): Promise<string> {
  const { id, url } = await api.publish(documentOf(drawStart(draw("answer", "respond"), { reply: "sync" })));
  const start = async () => (await callHook(url, {})).headers.get("portico-run") ?? "";
  const from = Date.now() - 29 * DAY_MS;
  await seedRuns(database, { like: await start(), count: 1, from, to: from });
  await api.post(`/pipelines/${id}/versions/1/republish`, { message: "Again" });
  await seedRuns(database, {
    like: await start(),
    count: HISTORY,
    from,
    to: Date.now() - MINUTE_MS,
    status: "case when n % 100 = 0 then 'failed' else 'succeeded' end",
    tookMs: "5 + 2000 * power(random(), 6)",
  });
  await database.query("vacuum analyze runs");

  const counted = "select from run_counts having sum(runs) filter (where grain = $1) > $2";
  while ((await database.query(counted, [DAY_MS, HISTORY])).rowCount === 0) await setTimeout(500);
  return id;
}

async function timeLists(page: Page, api: RestClient, pipeline: string): Promise<Row[]> {
  const queries = {
    all: "",
    failed: "status=failed",
    "a status that none has": "status=cancelled",
    queued: "status=queued",
    simulations: "mode=simulation",
    "a receiver that none has": "receiver=schedule",
    "the oldest version": `pipeline=${pipeline}&version=1`,
    "30 days": "period=30d",
    "three weeks ago": `to=${new Date(Date.now() - 21 * DAY_MS).toISOString()}`,
  };
  const rows: Row[] = [];
  for (const [name, query] of Object.entries(queries)) {
    const figures = {
      "page ms": await medianMs(() => page.request.get(`/runs?${query}`, { failOnStatusCode: true })),
      "REST list ms": await medianMs(() => api.get(`/runs?${query}`)),
      "charts ms": await medianMs(() => api.get(`/runs/stats?${query}`)),
    };
    rows.push({ name: `a million runs, ${name}`, figures });
  }
  return rows;
}

/** From the navigation until the last turn's step is shown with the input that it read. */
async function timeTrace(page: Page, api: RestClient, turns: number, payloadMB: number): Promise<Row> {
  const body = drawSet("add", { sum: "{{ exchange.item + input.body.items[0] }}" });
  const loop = draw(
    "each",
    "foreach",
    { items: "input.body.items" },
    { body, done: draw("answer", "respond") },
  );
  const { url } = await api.publish(documentOf(drawStart(loop, { reply: "sync" })));
  const items = Array.from({ length: turns }, (_, index) => index);
  const records = Array.from({ length: payloadMB * 10_000 }, (_, id) => ({ id, note: "x".repeat(80) }));
  const run = (await callHook(url, { items, records })).headers.get("portico-run");
  const shows = (item: number) =>
    page
      .getByRole("group", { name: "Keys that it reads" })
      .getByText(`exchange.item: ${item}`, { exact: true })
      .waitFor();

  const figures = {
    "open ms": await medianMs(async () => {
      await page.goto(`/runs/${run}?step=add&turns=each:${turns - 1}`, { waitUntil: "commit" });
      await shows(turns - 1);
    }),
    "another turn ms": await medianMs(async (round) => {
      await page.getByRole("textbox", { name: "Turn" }).fill(String(round + 1));
      await shows(round);
    }),
    "REST, all steps ms": await medianMs(() => api.get(`/runs/${run}`)),
  };
  return { name: `trace, ${turns} turns, ${payloadMB} MB`, figures };
}

/** The Runs page over a long history, and a long trace in Chromium. */
export default async function runs({ portico, defer }: Stage): Promise<Row[]> {
  const { api, ...cabinet } = await portico.createCabinet();
  const database = new pg.Client(portico.databaseUrl);
  await database.connect();
  defer(() => database.end());
  // Scenarios share the database, and the next one shouldn't write into these indexes.
  defer(() => database.query("truncate runs, run_counts cascade"));
  const pipeline = await seedHistory(api, database);

  const browser = await chromium.launch(chromiumOptions());
  defer(() => browser.close());
  const context = await browser.newContext({ baseURL: portico.url, viewport: { width: 1440, height: 900 } });
  await signIn(context, cabinet);
  const page = await context.newPage();
  return [
    ...(await timeLists(page, api, pipeline)),
    await timeTrace(page, api, 100, 0),
    await timeTrace(page, api, 10_000, 3),
  ];
}
