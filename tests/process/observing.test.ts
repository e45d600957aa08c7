import { beforeAll, expect, test } from "vitest";
import type { TestCabinet } from "../support/cabinet";
import { createDatabase } from "../support/database";
import { queryAt } from "../support/database-url";
import { draw, drawSet } from "../support/documents";
import { freePort } from "../support/loopback";
import { type Portico, READY, startPortico } from "../support/portico";
import { call, callHook } from "../support/rest";
import { drawRespond, runsOf } from "../support/runs";
import { signInAt } from "../support/session";

const metricsPort = await freePort();
let portico: Portico;
let cabinet: TestCabinet;

beforeAll(async () => {
  const env = { PORTICO_METRICS_PORT: String(metricsPort), PORTICO_LOG_LEVEL: "trace" };
  portico = await startPortico({ ...(await createDatabase()), ...env });
  cabinet = await portico.createCabinet();
  return portico.stop;
});

async function scrape(): Promise<Record<string, number>> {
  const { text } = await call("GET", `http://127.0.0.1:${metricsPort}/metrics`);
  const samples = [...text.matchAll(/^portico_(\S+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

function logSince(offset: number): Record<string, unknown>[] {
  const lines = portico.process.output().slice(offset).split("\n").slice(0, -1);
  return lines.filter((line) => !line.startsWith(READY)).map((line) => JSON.parse(line));
}

test("metrics count runs and answers, on their own port alone", async () => {
  const runs = runsOf(cabinet.api);
  await runs.run(drawRespond("done"));
  await runs.run(drawSet("read", { total: "{{ input.body.missing }}" }), {}, "failed");
  const asking = await runs.publish(
    draw("ask", "approval", { question: "?" }, { approved: drawRespond("") }),
  );
  const [waiting, cancelled] = [await asking.start(), await asking.start()];
  await Promise.all([runs.reaches(waiting, "waiting"), runs.reaches(cancelled, "waiting")]);
  await cabinet.api.post(`/runs/${cancelled}/cancel`);
  await callHook(`${portico.url}/hooks/unknown`);

  await expect.poll(scrape).toMatchObject({
    'runs_total{status="succeeded"}': 1,
    'runs_total{status="failed"}': 1,
    'runs_total{status="cancelled"}': 1,
    run_seconds_count: 2,
    'open_runs{status="waiting"}': 1,
    'open_runs{status="queued"}': 0,
    'http_request_seconds_count{surface="hook",status="202"}': 4,
    'http_request_seconds_count{surface="hook",status="404"}': 1,
    'pool_connections{state="idle"}': expect.any(Number),
    walkers: 0,
    database_up: 1,
  });
  expect((await call("GET", `${portico.url}/metrics`)).status).toBe(404);
});

test("a run leaves no line above debug, and no line has its token, query or payload", async () => {
  const { url } = await runsOf(cabinet.api).publish(drawRespond("{{ input.body }}"), { reply: "sync" });
  const offset = portico.process.output().length;
  await callHook(`${url}?code=in-the-query`, { card: "in-the-payload" });

  await expect
    .poll(() => logSince(offset))
    .toContainEqual(expect.objectContaining({ surface: "hook", status: 200 }));
  expect(logSince(offset).filter(({ level }) => level !== "debug")).toEqual([]);
  expect(portico.process.output()).not.toMatch(new RegExp(`in-the-|${url.split("/").at(-1)}`));
});

test("a page that fails is logged as JSON, with the reference that it shows and without the values of its query", async () => {
  const { cookie } = await signInAt(portico.url, cabinet);
  await queryAt(portico.databaseUrl, "alter table endpoints rename to mislaid");
  const { text } = await call("GET", `${portico.url}/chat/in-the-path?code=in-the-query`, undefined, {
    cookie,
  });

  await expect
    .poll(() => logSince(0))
    .toContainEqual(expect.objectContaining({ level: "error", reason: "PostgreSQL error 42P01" }));
  const references = logSince(0).flatMap(({ reference }) => (typeof reference === "string" ? reference : []));
  expect(references.filter((reference) => text.includes(reference))).not.toEqual([]);
  expect(portico.process.output()).not.toContain("in-the-");
});
