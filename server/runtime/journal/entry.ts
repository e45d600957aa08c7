import type { Value, ValueObject } from "@/server/expressions/value";
import type { StepStatus } from "@/server/graph/trace/step";

export type { StepStatus };

export interface StepError {
  code: string;
  message: string;
  /** What else is known, such as the status and body of a refused HTTP call. */
  details?: ValueObject;
}

export interface Placed {
  node: string;
  /** Its place in each loop around it, outermost first: `orders:3/lines:0`. Absent outside loops. */
  place?: string;
}

/** One node's part in a run. A later entry for the same node and place replaces an earlier one. */
export interface StepEntry extends Placed {
  status: StepStatus;
  /** Milliseconds after the run was accepted, and how long it took. Absent when 0. */
  at?: number;
  ms?: number;
  /** By full key name. */
  produced?: ValueObject;
  /** The exit that it took, when that isn't `next`. */
  follow?: string;
  error?: StepError;
  /** The time that the nodes after it read, in milliseconds since 1970. Only calls and loops move the clock. */
  clock?: number;
  /** In a simulation: its keys rest on a placeholder. */
  guessed?: true;
}

/** One attempt at an effect or a wait inside a step. */
export interface CallEntry extends Placed {
  call: string;
  status: StepStatus;
  /** The attempt's number, from 1. */
  attempt: number;
  at: number;
  ms: number;
  /** What was sent, or in a simulation would have been. */
  request?: Value;
  result?: Value;
  error?: StepError;
  /** When the next attempt is due, in milliseconds after the run was accepted. */
  retryAt?: number;
  /** Where a simulation took the result from, since it made no call. */
  source?: "recording" | "placeholder";
  waitpoint?: string;
  /** The run that it started. */
  child?: string;
}

/** The start of a loop's turn. One that was packed has these keys in its own entry instead. */
export interface BeginEntry extends Placed {
  begin: number;
  /** The keys that the body was given. */
  keys: ValueObject;
}

/** A finished turn of a loop. It stands for every entry inside that turn. */
export interface TurnEntry extends Placed {
  turn: number;
  keys?: ValueObject;
  clock?: number;
  collected?: Value;
  /** What the next turn starts with. */
  carried?: Value;
  last?: true;
}

/** The run was resumed here: each failure before it that ended the run is to be tried again. */
export interface ResumeEntry {
  resumed: true;
  /** The waitpoints that are open again. */
  reopened: string[];
}

export type Entry = StepEntry | CallEntry | BeginEntry | TurnEntry | ResumeEntry;

/** How far a loop has come. */
export interface Progress extends Placed {
  /** Every turn before this one has finished. */
  next: number;
  carried?: Value;
  clock?: number;
  /** The first journal row that can hold one of its turns. */
  since: number;
}

/** What a walk needs from the journal's rows before `seq`, so that waking a run needn't read them. */
export interface Checkpoint {
  seq: number;
  entries: Entry[];
  loops: Progress[];
  /** The length of those rows, which counts towards the trace's limit. */
  size: number;
}

/** The place of the entries inside one turn of a loop. */
export function placeInTurn(place: string | undefined, loop: string, turn: number): string {
  return place ? `${place}/${loop}:${turn}` : `${loop}:${turn}`;
}

/** Names a step, or one of its calls, the same way on every walk of a run. */
export function addressOf(entry: Placed & { call?: string }): string {
  const step = entry.place ? `${entry.place}/${entry.node}` : entry.node;
  return entry.call === undefined ? step : `${step}#${entry.call}`;
}
