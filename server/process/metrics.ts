import type { RequestListener, Server } from "node:http";
import type { Pool } from "pg";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { db, prepared } from "@/db/client";
import { hostIfRunning } from "@/server/runtime/host";
import { onRunEnd } from "@/server/runtime/hosting/end-reports";
import { hasEnded, runStatuses } from "@/server/runtime/run";
import { onAnswer } from "./answers";

/** Each count reads a partial index, so a long history costs nothing. */
const selectBacklog = prepared<Record<"queued" | "running" | "waiting" | "oldest", number>>(
  "backlog",
  `select (select count(*) from runs where status = 'running')::int as running,
     (select count(*) from runs where status = 'waiting')::int as waiting,
     count(*)::int as queued, coalesce(date_part('epoch', now() - min(created_at)), 0) as oldest
   from runs where status = 'queued'`,
);

function measureTraffic(registers: Registry[], server: Server): void {
  const answers = new Histogram({
    name: "portico_http_request_seconds",
    help: "Requests answered, by surface (hook, api or page) and status.",
    labelNames: ["surface", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 31],
    registers,
  });
  onAnswer(server, ({ surface, status, seconds }) => answers.observe({ surface, status }, seconds));

  const ends = new Counter({
    name: "portico_runs_total",
    help: "Runs that this process ended, by status.",
    labelNames: ["status"],
    registers,
  });
  const durations = new Histogram({
    name: "portico_run_seconds",
    help: "From acceptance to end, with queueing and waits, of the runs that succeeded or failed.",
    buckets: [0.01, 0.1, 1, 10, 60, 600, 3600, 86_400],
    registers,
  });
  for (const status of runStatuses.filter(hasEnded)) ends.inc({ status }, 0);
  onRunEnd(({ status, createdAt }) => {
    ends.inc({ status });
    if (createdAt) durations.observe((Date.now() - createdAt) / 1000);
  });
}

/** Gives a function that brings the gauges up to date. */
function measureState(registers: Registry[]): () => Promise<void> {
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `portico_${name}`, help, labelNames, registers });
  const walkers = gauge("walkers", "Runs that this process is walking.");
  const connections = gauge("pool_connections", "This process's database connections.", "state");
  const poolQueue = gauge("pool_waiting", "Queries that are waiting for a connection.");
  const up = gauge("database_up", "1 if the database answered this scrape.");
  const open = gauge("open_runs", "Runs of the whole installation that haven't ended.", "status");
  const oldest = gauge("oldest_queued_run_seconds", "The age of the oldest run in the queue.");

  return async () => {
    // Outside a transaction, the client is the pool.
    const { totalCount, idleCount, waitingCount } = db().$client as Pool;
    walkers.set(hostIfRunning()?.walkers.size ?? 0);
    connections.set({ state: "idle" }, idleCount);
    connections.set({ state: "busy" }, totalCount - idleCount);
    poolQueue.set(waitingCount);

    const [backlog] = await selectBacklog(db()).catch(() => []);
    up.set(backlog ? 1 : 0);
    if (!backlog) return open.reset();
    for (const status of ["queued", "running", "waiting"] as const) open.set({ status }, backlog[status]);
    oldest.set(backlog.oldest);
  };
}

/** Starts to measure a server and the runtime, and gives the handler that Prometheus scrapes. */
export function startMetrics(server: Server): RequestListener {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  measureTraffic([registry], server);
  const refresh = measureState([registry]);

  return async (request, response) => {
    if (request.url?.split("?", 1)[0] !== "/metrics") return void response.writeHead(404).end();
    await refresh();
    const text = await registry.metrics();
    response.writeHead(200, { "content-type": registry.contentType }).end(text);
  };
}
