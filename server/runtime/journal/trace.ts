import type { Value, ValueObject } from "@/server/expressions/value";
import { hasEnded, type RunStatus } from "../run";
import {
  addressOf,
  type BeginEntry,
  type CallEntry,
  type Entry,
  type StepEntry,
  type StepError,
  type StepStatus,
  type TurnEntry,
} from "./entry";

export interface TracedAttempt {
  status: StepStatus;
  /** Milliseconds after the run was accepted. */
  at: number;
  ms: number;
  error?: StepError;
  child?: string;
}

export interface TracedCall
  extends TracedAttempt, Pick<CallEntry, "request" | "result" | "source" | "waitpoint"> {
  name: string;
  /** The attempts that failed before this one. */
  earlier: TracedAttempt[];
}

export interface TracedTurn {
  turn: number;
  keys: ValueObject;
  collected?: Value;
  finished: boolean;
}

export interface TracedStep extends Pick<
  StepEntry,
  "node" | "place" | "status" | "follow" | "error" | "guessed"
> {
  at: number;
  ms: number;
  produced: ValueObject;
  calls: TracedCall[];
  /** A loop's turns, in order. The steps inside one have the place `placeInTurn(place, node, turn)`. */
  turns?: TracedTurn[];
}

const interrupted: StepError = { code: "interrupted", message: "The run ended before this step did." };

/** A run's steps, in the order they began. Start comes first, and its keys are the run's input. */
export function traceOf(run: { status: RunStatus; input: ValueObject }, entries: Entry[]): TracedStep[] {
  const byAddress = new Map<string, TracedStep>();
  for (const entry of entries) {
    if ("resumed" in entry) continue;
    const { node, place } = entry;
    const address = addressOf({ node, place });
    const at = ("at" in entry && entry.at) || 0;
    const step = byAddress.get(address) ?? {
      node,
      place,
      status: "running",
      at,
      ms: 0,
      produced: {},
      calls: [],
    };
    byAddress.set(address, step);

    if ("call" in entry) addCall(step, entry);
    else if ("begin" in entry || "turn" in entry) addTurn((step.turns ??= []), entry);
    else addResult(step, entry);
  }

  const steps = [...byAddress.values()];
  for (const step of steps) {
    step.turns &&= step.turns.filter(Boolean);
    if (hasEnded(run.status)) [step, ...step.calls].forEach(markIfUnfinished);
  }
  const [start] = steps;
  if (start)
    start.produced = Object.fromEntries(
      Object.entries(run.input).map(([key, value]) => [`input.${key}`, value]),
    );
  return steps;
}

function addTurn(turns: TracedTurn[], entry: BeginEntry | TurnEntry): void {
  if ("begin" in entry) {
    turns[entry.begin] = { turn: entry.begin, keys: entry.keys, finished: false };
  } else {
    const { turn, keys = turns[turn]?.keys ?? {}, collected } = entry;
    turns[turn] = { turn, keys, collected, finished: true };
  }
}

function addResult(
  step: TracedStep,
  { status, at = 0, ms = 0, produced = {}, follow, error, guessed }: StepEntry,
): void {
  Object.assign(step, { status, ms: at + ms - step.at, produced, follow, error, guessed });
}

function addCall(step: TracedStep, entry: CallEntry): void {
  const { call: name, status, at, ms, error, child, request, result, source, waitpoint } = entry;
  const latest = { status, at, ms, error, child, result, source, waitpoint };
  const call = step.calls.find((known) => known.name === name);
  if (call?.status === "failed") {
    call.earlier.push({
      status: call.status,
      at: call.at,
      ms: call.ms,
      error: call.error,
      child: call.child,
    });
  }

  if (call) Object.assign(call, latest, { request: request ?? call.request });
  else step.calls.push({ name, request, earlier: [], ...latest });
  Object.assign(step, { status: status === "waiting" ? "waiting" : "running", error: undefined });
}

function markIfUnfinished(part: { status: StepStatus; error?: StepError }): void {
  if (part.status === "running" || part.status === "waiting")
    Object.assign(part, { status: "skipped", error: interrupted });
}
