import type { Value } from "@/server/expressions/value";
import type { Answer, Completion } from "@/server/nodes/context";
import type { Stores } from "@/server/nodes/ports";
import type { Run, RunError } from "../run";
import type { CallEntry, Entry } from "./entry";
import type { Ledger } from "./ledger";

/** Why a walk stopped. */
export type Stop =
  | { status: "succeeded" }
  | { status: "failed"; error: RunError }
  /** Every branch waits. */
  | { status: "waiting" }
  /** It was asked to make room, and has more to do. */
  | { status: "queued" };

export interface NewWaitpoint {
  id: string;
  kind: string;
  subject?: Value;
  dueAt?: number;
}

/** One call's work on our own data. */
export interface Transacted<Result> {
  node: string;
  /** The run as the step sees it, where that differs. */
  run?: Run;
  waitpoint?: NewWaitpoint;
  work(stores: Stores): Promise<Result>;
  /** The entry that commits with the work, given its result and the run that it started. */
  entry(result: Result, child: string | undefined): CallEntry;
}

/**
 * Where a walk writes. Once the run is no longer this walk's to write, the promises here never settle, so
 * that no branch can go on.
 */
export interface Journal {
  readonly ledger: Ledger;
  /** Adds an entry to the next commit. */
  record(entry: Entry): void;
  /** Only the first answer counts. */
  answer(answer: Answer): void;
  /** Enough has piled up, or for long enough, that it should be committed though no effect needs it. */
  isBehind(now: number): boolean;
  commit(): Promise<void>;
  /** The entries of the rows from `seq` on. */
  read(seq: number): Promise<Entry[]>;
  /** Absent where the walk has no data of its own to change, as in a behaviour diff. */
  readonly own?: {
    transact<Result>(change: Transacted<Result>): Promise<CallEntry>;
    /** Calls back once, when the waitpoint is completed; at once, if it has been. */
    watch(waitpointId: string, completed: (completion: Completion) => void): void;
  };
}

export function never(): Promise<never> {
  return new Promise(() => {});
}
