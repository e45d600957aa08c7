import { EmbeddedEngine } from "@/server/embedded/engine";
import type { Ports } from "@/server/runtime/host";
import { Routine } from "@/server/runtime/routine";
import { startHost, type RunningRuntime } from "@/server/runtime/start";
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

/** Joins the runtime to the subjects' stores and to an engine, and starts the work that goes on by itself. */
export async function startRuntime(): Promise<RunningRuntime> {
  const host = await startHost(ports, (walkers) => new EmbeddedEngine(walkers));
  const routines = [new Routine("starting schedules", 500, startDueSchedules)];
  return {
    async stop() {
      await Promise.all(routines.map((routine) => routine.stop()));
      await host.stop();
    },
  };
}
