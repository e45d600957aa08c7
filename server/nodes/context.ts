import type { Scope, Value, ValueObject } from "@/server/expressions/value";
import type { Stores, World } from "./ports";

/** What a `respond` node tells the run's caller. */
export interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: Value;
  /** In a simulation: it rests on a placeholder. */
  guessed?: true;
}

/** How a waitpoint ended. */
export type Completion = Waited | { outcome: "failed"; code: string; message: string };

/** A waitpoint that failed is thrown as a StepFailure, so a node sees only these. */
export type Waited = { outcome: "done"; value: Value; guessed?: true } | { outcome: "timeout" };

/**
 * What a simulation does with a call:
 * - `external`: never makes it. The result is the recorded one, or else the placeholder.
 * - `model`: takes a recorded answer to the same request; otherwise makes it, unless models are skipped.
 * - `harmless`: takes a recorded answer to the same request; otherwise makes it.
 */
export type Reach = "external" | "model" | "harmless";

export interface Call<Result> {
  /** Tells a node's calls apart, the same way on every walk: `turn-2/tool-1`. */
  name: string;
  /** `external` unless given. */
  reach?: Reach;
  /** What is sent, as the trace shows it. It must hold no secret. */
  request: Value;
  /** A result of the right type, for when the call is skipped. */
  placeholder: Result;
  /** The step's keys don't rest on it, so a simulation that skips only this has still run the step. */
  aside?: boolean;
}

export interface Effect<Result> extends Call<Result> {
  /** In place of the node's. */
  retries?: number;
  /** One attempt. It throws a StepFailure that says whether another could succeed. */
  perform(world: World): Promise<Result>;
}

export interface Change<Result> extends Call<Result> {
  /** Commits together with its journal entry, so it happens exactly once. A StepFailure undoes it. */
  apply(stores: Stores): Promise<Result>;
}

export interface Wait extends Call<Waited> {
  kind: string;
  /** Kept on the waitpoint for whoever completes it, such as an approval's question. */
  subject?: Value;
  /** After this long it completes with `timeout`. */
  seconds?: number;
  /** Starts whatever will complete the waitpoint, in the transaction that opens it. */
  open?(stores: Stores, waitpointId: string): Promise<unknown>;
}

/** A portal's message that a run or a turn is there for. It is no key, so a builder can't make one up. */
export interface Handled {
  id: string;
  port: string;
}

export interface Loop {
  /** The body output. */
  output: string;
  /** The most turns that it takes. */
  turns: number;
  /** A loop that carries a value or can stop early takes its turns one at a time. */
  concurrency?: number;
  initial?: Value;
  /** The keys that a turn's body starts with. */
  keys(turn: number, carried: Value): ValueObject;
  /** The turn is for this message, and in its conversation instead of the run's. */
  handles?(turn: number): { message: Handled; conversation: string | undefined };
  /** Reads a finished turn, in a scope that has the body's keys. */
  after?(scope: Scope, turn: number): { collected?: Value; carried?: Value; last?: boolean };
}

export interface NodeContext<Config> {
  /** The node's fields, with defaults filled in and expressions evaluated. */
  config: Config;
  scope: Scope;
  run: {
    id: string;
    pipelineId: string;
    conversation?: string;
    facts: ValueObject;
    /** What a reference stood for when the version was published, by its id. */
    frozen: ValueObject;
  };
  /** Journals the result, so no later walk makes the call again. It applies the node's timeout and retries. */
  effect<Result extends Value>(effect: Effect<Result>): Promise<Result>;
  change<Result extends Value>(change: Change<Result>): Promise<Result>;
  /** Suspends this branch until the waitpoint is completed. The run may be parked meanwhile. */
  wait(wait: Wait): Promise<Waited>;
  /** Walks the body for each turn, and gives what each collected, in order. */
  loop(loop: Loop): Promise<Value[]>;
  /** The first answer goes to the run's caller. */
  respond(answer: Answer): void;
}

export interface Outcome {
  /** The exit to take; `next` unless given. */
  follow?: string;
  /** By full key name. */
  keys?: ValueObject;
}
