import type { Transaction } from "@/db/client";
import { singleton } from "@/server/foundations/singleton";
import type { Answer } from "@/server/nodes/context";
import type { Stores, World } from "@/server/nodes/ports";
import type { Outcomes } from "./hosting/outcomes";
import type { Timers } from "./hosting/timers";
import type { Walkers } from "./hosting/walkers";
import type { EndStatus, Run, RunError, RunRef, RunRequest } from "./run";
import type { WorldRequest } from "./walk/walk";

/** An engine decides only when and where a queued run is advanced. */
export interface Engine {
  /** Whether this process may walk a new run of this cabinet at once, without the queue. */
  hasRoom(cabinetId: string): boolean;
  /** These runs are queued, and nothing follows them: they are new, resumed or taken over. */
  start(runs: RunRef[]): void;
  /** These runs were waiting, and can go on or were ended. Like `start` it is a hint: `sweep` finds what is lost. */
  wake(runs: RunRef[]): void;
  /** A walk in this process has stopped. */
  madeRoom(): void;
  /** Called about once a second. */
  sweep(): Promise<void>;
  stop(): Promise<void>;
  /** Answers the engine's own server, if it has one. */
  serve?(request: Request): Promise<Response>;
}

export interface Ending {
  status: EndStatus;
  error?: RunError;
  answer?: Answer;
}

/** A run that another one starts. It takes its cabinet and mode from its parent. */
export type ChildRequest = Omit<RunRequest, "cabinetId" | "mode" | "trigger"> & {
  /** The child's end completes this waitpoint, and the child is cancelled if the wait ends first. */
  waitpointId?: string;
};

export interface StoresRequest {
  tx: Transaction;
  run: Run;
  nodeId: string;
  /** Starts a run, linked from this step's trace, and gives its id. */
  startChild(request: ChildRequest): Promise<string>;
  /** The ids of the messages that this walk may still have to answer. Change it only after the commit. */
  owed: Set<string>;
}

/** What the runtime needs from the rest of the server. */
export interface Ports {
  openWorld(request: WorldRequest): Promise<World>;
  openStores(request: StoresRequest): Stores;
  /**
   * Part of the transaction that ends a run. It may be left out for a run that succeeded and owes no
   * answer, whose end can then share a commit with others.
   */
  onEnd(tx: Transaction, run: RunRef, ending: Ending): Promise<void>;
  /** Part of the transaction that resumes a run, whose waitpoints these are, now open again. */
  onResume(tx: Transaction, run: RunRef, waitpointIds: string[]): Promise<void>;
}

/** The runtime of this process. Next's bundle reaches it here, so every walk happens in one copy of the code. */
export interface Host extends Ports {
  engine: Engine;
  walkers: Walkers;
  outcomes: Outcomes;
  timers: Timers;
}

const current = singleton<{ host?: Host }>("runtime", () => ({}));

export function setHost(host: Host | undefined): void {
  current.host = host;
}

export function host(): Host {
  if (!current.host) throw new Error("The runtime isn't running in this process.");
  return current.host;
}

/** For a hint that a sweep makes up for, so that a command with no runtime can leave it out. */
export function hostIfRunning(): Host | undefined {
  return current.host;
}
