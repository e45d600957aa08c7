import { Routine } from "@/server/foundations/routine";
import { setHost, type Engine, type Ports } from "../host";
import { Liveness } from "./liveness";
import { Outcomes } from "./outcomes";
import { Timers } from "./timers";
import { Walkers } from "./walkers";

/** How long a shutdown lets calls under way finish. Those that don't are made again, with the same key. */
const SHUTDOWN_PATIENCE_MS = 4000;

/** How soon a process hears of what another has committed for a caller or a branch that waits in it. */
const POLL_MS = 50;

export interface RunningRuntime {
  stop(): Promise<void>;
}

export async function startHost(
  ports: Ports,
  createEngine: (walkers: Walkers) => Engine,
): Promise<RunningRuntime> {
  const walkers = new Walkers();
  const outcomes = new Outcomes();
  const timers = new Timers();
  const engine = createEngine(walkers);
  setHost({ ...ports, engine, walkers, outcomes, timers });

  const liveness = new Liveness();
  await liveness.report();
  const heartbeat = new Routine("reporting", 1000, () => liveness.report());
  const sweep = new Routine("the sweep", 1000, async () => {
    await liveness.takeOver();
    await liveness.reconcile();
    await engine.sweep();
  });
  const poll = new Routine("polling", POLL_MS, async () => {
    await outcomes.poll((runId) => walkers.has(runId));
    await liveness.relay();
  });

  async function stop(): Promise<void> {
    await Promise.all([sweep.stop(), timers.stop(), walkers.close(SHUTDOWN_PATIENCE_MS)]);
    await Promise.all([engine.stop(), heartbeat.stop(), poll.stop()]);
    outcomes.release();
    // With the database away, the other processes find out by themselves.
    await liveness.signOff().catch(() => {});
  }
  let stopped: Promise<void> | undefined;
  return { stop: () => (stopped ??= stop()) };
}
