import type { Server } from "node:http";
import { log } from "@/server/foundations/log";
import { settings } from "@/server/foundations/settings";
import { withHooks } from "@/server/hooks/handle";
import { noteConnection } from "@/server/hooks/intake";
import type { RunningRuntime } from "@/server/runtime/hosting/start";
import { startRuntime } from "@/server/wiring/runtime";
import { withinGrace } from "./grace";
import { listen, type Listener } from "./listen";
import { logOutages, logRequests } from "./logging";
import { startNext } from "./next-app";
import { stopRequested } from "./stop-request";
import { openStorage } from "./storage";

/** Metrics have a port of their own, so that a proxy in front of Portico can't make them public. */
async function serveMetrics(measured: Server): Promise<Listener | undefined> {
  const { host, port } = settings().metrics;
  if (!port) return undefined;
  const names = { hostSetting: "PORTICO_METRICS_HOST", portSetting: "PORTICO_METRICS_PORT" };
  const listener = await listen({ host, port, ...names });
  const { startMetrics } = await import("./metrics");
  listener.serve(startMetrics(measured));
  return listener;
}

/** Serves until the process is asked to stop. */
export async function serve(): Promise<void> {
  const { host, port, url, edition, engine } = settings();
  const stop = stopRequested();
  const listener = await listen({ host, port, hostSetting: "PORTICO_HOST", portSetting: "PORT" });
  logRequests(listener.server);
  listener.server.on("connection", noteConnection);
  const storage = await openStorage("server");
  const outages = logOutages();
  let runtime: RunningRuntime | undefined;
  try {
    const metrics = await serveMetrics(listener.server);
    runtime = await startRuntime();
    const pages = await startNext(listener.server);
    listener.serve(withHooks(pages.handle));
    log.info({ url, edition, engine, postgres: storage.version }, "serving");
    process.stdout.write(`Portico is ready at ${url}\n`);

    await stop;
    log.info("stopping");
    await Promise.all([listener.close(), metrics?.close(), withinGrace(runtime.stop())]);
    await withinGrace(pages.close());
  } finally {
    if (runtime) await withinGrace(runtime.stop());
    await withinGrace(outages.stop());
    await storage.close();
  }
}
