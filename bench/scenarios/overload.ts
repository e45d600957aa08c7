import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { queryAt } from "@/tests/support/database-url";
import { documentOf, draw, type Drawn, drawStart } from "@/tests/support/documents";
import { startPortico } from "@/tests/support/portico";
import { callHook } from "@/tests/support/rest";
import { heldRemote } from "@/tests/support/runs";
import { residentMiB } from "../memory";
import { percentile } from "../percentile";
import { untilRuns } from "../runs";
import type { Row, Stage } from "../scenario";

interface Flood {
  name: string;
  connections: number;
  records: number;
  /** Its runs make a call that isn't answered until the flood is over. */
  stuck?: boolean;
}

const floods: Flood[] = [
  { name: "5,000 connections", connections: 5000, records: 10 },
  { name: "a queue that only grows", connections: 64, records: 10, stuck: true },
  { name: "100 bodies of 5 MB", connections: 100, records: 48_000 },
  { name: "the same, with runs stuck", connections: 100, records: 48_000, stuck: true },
];

/** How long a flood waits for its first refusal. */
const PATIENCE_MS = 90_000;

/** Sends until `seconds` after the first refusal. Any answer but a 202, or a 429 or 503 with Retry-After, ends it. */
async function pour(url: string, { connections, records }: Flood, seconds: number) {
  const { origin, pathname: path } = new URL(url);
  const list = Array.from({ length: records }, (_, id) => ({ id, note: `${id} `.padEnd(80, "x") }));
  const body = Buffer.from(JSON.stringify(list));
  const request = { path, method: "POST", headers: { "content-type": "application/json" }, body };
  const acknowledged: string[] = [];
  const refusalsMs: number[] = [];
  let until = performance.now() + PATIENCE_MS;

  async function send(client: Client): Promise<void> {
    while (performance.now() < until) {
      const began = performance.now();
      const { statusCode, headers, body } = await client.request(request);
      const text = await body.text();
      if (statusCode === 202) acknowledged.push(JSON.parse(text).run);
      else if ([429, 503].includes(statusCode) && headers["retry-after"]) {
        refusalsMs.push(performance.now() - began);
        until = Math.min(until, performance.now() + seconds * 1000);
        await sleep(1000 * Number(headers["retry-after"]));
      } else throw new Error(`A call got ${statusCode} ${text}`);
    }
  }
  const clients = Array.from(
    { length: connections },
    () => new Client(origin, { connectTimeout: PATIENCE_MS }),
  );
  await Promise.all(clients.map(send)).finally(() => Promise.all(clients.map((client) => client.destroy())));
  if (refusalsMs.length === 0) throw new Error("The flood was never refused.");
  return { acknowledged, refusalsMs };
}

async function withstand(stage: Stage, flood: Flood, otherUrl: string): Promise<Row> {
  const remote = await heldRemote(stage.defer);
  const next: Drawn = flood.stuck
    ? draw("call", "webhook_action", { url: `${remote.url}/held`, timeout_seconds: 600 })
    : draw("answer", "respond");
  const { id, url } = await stage.api.publish(documentOf(drawStart(next)));

  let mostMiB = 0;
  const othersMs: number[] = [];
  let over = false;
  async function watch(): Promise<void> {
    for (; !over; await sleep(250)) {
      mostMiB = Math.max(mostMiB, residentMiB(stage.portico));
      const began = performance.now();
      const { text } = await callHook(otherUrl);
      if (text !== "served") throw new Error(`The other cabinet got ${text}.`);
      othersMs.push(performance.now() - began);
    }
  }
  async function floodAndDrain() {
    const poured = await pour(url, flood, stage.seconds / 2);
    remote.release();
    await untilRuns(stage, id, "succeeded", poured.acknowledged.length);
    return poured;
  }
  const [{ acknowledged, refusalsMs }] = await Promise.all([
    floodAndDrain().finally(() => (over = true)),
    watch(),
  ]);

  const sql = "select id from runs where pipeline_id = $1 and status = 'succeeded' order by id";
  const finished = (await queryAt(stage.portico.databaseUrl, sql, [id])).map((run) => run.id);
  if (finished.join() !== acknowledged.sort().join())
    throw new Error("Other runs finished than were acknowledged.");
  const figures = {
    finished: finished.length,
    refused: refusalsMs.length,
    "refusal, median ms": percentile(refusalsMs, 0.5),
    "other cabinet, slowest ms": Math.max(...othersMs),
    "most MiB": mostMiB,
  };
  return { name: flood.name, figures };
}

/** Floods past capacity, on a server of their own, while another cabinet goes on calling. */
export default async function overload({ seconds, defer }: Stage): Promise<Row[]> {
  const portico = await startPortico({ PORTICO_MAX_QUEUED: "5000" });
  defer(() => portico.stop());
  const [{ api }, other] = [await portico.createCabinet(), await portico.createCabinet()];
  const answer = draw("answer", "respond", { body: "served" });
  const { url } = await other.api.publish(documentOf(drawStart(answer, { reply: "sync" })));

  const rows: Row[] = [];
  for (const flood of floods) rows.push(await withstand({ portico, api, seconds, defer }, flood, url));
  return rows;
}
