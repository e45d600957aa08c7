import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import type { Call } from "@/server/nodes/context";
import { addressOf, type CallEntry, type Entry } from "../journal/entry";
import type { Run } from "../run";

/** What a finished run's calls gave, for a simulation that replays it. Both maps are by address. */
export interface Recording {
  began: number;
  calls: Map<string, CallEntry>;
  clocks: Map<string, number>;
}

export function recordingOf(began: number, entries: Entry[]): Recording {
  const recording: Recording = { began, calls: new Map(), clocks: new Map() };
  for (const entry of entries) {
    if ("call" in entry) {
      const request = entry.request ?? recording.calls.get(addressOf(entry))?.request;
      recording.calls.set(addressOf(entry), { ...entry, request });
    } else if ("status" in entry && entry.clock) recording.clocks.set(addressOf(entry), entry.clock);
  }
  return recording;
}

/** The entry that a simulation puts in place of a call, or nothing if the call is to be made. */
export function simulate(
  { run, recording }: { run: Run; recording?: Recording },
  call: Call<unknown>,
  begun: CallEntry,
  canBeMade: boolean,
): CallEntry | undefined {
  const reach = call.reach ?? "external";
  const recorded = recording?.calls.get(addressOf(begun));
  const skipped = { ...begun, request: call.request, status: "skipped" } as const;

  if (recorded && hasAnswer(recorded) && (reach === "external" || isSameRequest(recorded, call))) {
    const { result, error } = recorded;
    if (recorded.status === "failed") return { ...skipped, status: "failed", error, source: "recording" };
    return { ...skipped, result, source: "recording" };
  }

  const isMade = reach === "harmless" || (reach === "model" && !run.options.skipModels);
  // Every call's result is JSON; only its exact type differs.
  return isMade && canBeMade
    ? undefined
    : { ...skipped, result: call.placeholder as Value, source: "placeholder" };
}

function hasAnswer({ status, source }: CallEntry): boolean {
  return status !== "running" && status !== "waiting" && source !== "placeholder";
}

function isSameRequest(recorded: CallEntry, call: Call<unknown>): boolean {
  return stringifyJson(recorded.request ?? null) === stringifyJson(call.request);
}
