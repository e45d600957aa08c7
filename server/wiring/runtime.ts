import { EmbeddedEngine } from "@/server/embedded/engine";
import type { Engine, Ports } from "@/server/runtime/host";
import { Routine } from "@/server/runtime/routine";
import { startHost, type RunningRuntime } from "@/server/runtime/start";
import type { Walkers } from "@/server/runtime/walkers";
import { settings } from "@/server/settings";
import { callPipeline } from "@/server/triggers/call-pipeline";
import { reportFailure } from "@/server/triggers/report-failure";
import { startDueSchedules } from "@/server/triggers/schedules";
import { openWorld } from "./world";

const ports: Ports = {
  openWorld,
  openStores: (request) => ({
    callPipeline: (call) => callPipeline(request, call),
  }),
  async onEnd(tx, run, { error }) {
    if (error) await reportFailure(tx, run, error);
  },
};

async function chooseEngine(): Promise<(walkers: Walkers) => Engine> {
  if (settings().engine === "embedded") return (walkers) => new EmbeddedEngine(walkers);
  // Loaded only here, so that the default engine doesn't pay for Inngest's SDK.
  const { InngestEngine } = await import("@/inngest/engine");
  const engine = new InngestEngine();
  return () => engine;
}

/** Joins the runtime to the subjects' stores and to an engine, and starts the work that goes on by itself. */
export async function startRuntime(): Promise<RunningRuntime> {
  const host = await startHost(ports, await chooseEngine());
  const routines = [new Routine("starting schedules", 500, startDueSchedules)];
  return {
    async stop() {
      await Promise.all(routines.map((routine) => routine.stop()));
      await host.stop();
    },
  };
}
