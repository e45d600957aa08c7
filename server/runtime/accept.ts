import { isOutage } from "@/db/errors";
import { Refusal } from "@/server/foundations/refusal";
import { host } from "./host";
import type { RunOutcome } from "./hosting/outcomes";
import { noteEpoch } from "./hosting/seen-epochs";
import type { RunRequest } from "./run";
import type { Gate } from "./store/insert";

export interface Accepted {
  stale: false;
  runId: string;
  /** It was delivered before, and `runId` is the first delivery's run. */
  duplicate: boolean;
  /** Settles at the run's first answer, at its end, or when the time is up. */
  outcome(timeoutMs: number): Promise<RunOutcome>;
}

/** Starts a run, and settles once it is committed. `stale` means that the cabinet's epoch has moved, and nothing started. */
export async function acceptRun(request: RunRequest, gate: Gate): Promise<Accepted | { stale: true }> {
  const { walkers, outcomes } = host();
  if (gate.epoch !== undefined) noteEpoch(request.cabinetId, gate.epoch);
  // The commit that accepts a run may also hold its answer.
  let known: RunOutcome | undefined;
  let stopListening = () => {};
  try {
    const acceptance = await walkers.accept(request, gate, (runId) => {
      stopListening = outcomes.listen(runId, (outcome) => (known = outcome));
    });
    if (acceptance.stale) return acceptance;

    const { runId, duplicate } = acceptance;
    return {
      stale: false,
      runId,
      duplicate,
      outcome: (timeoutMs) => (known ? Promise.resolve(known) : awaitOutcome(runId, timeoutMs, duplicate)),
    };
  } catch (error) {
    throw refusalIfOutage(error);
  } finally {
    stopListening();
  }
}

/** An outage is the caller's to retry. Any other error is given back as it is. */
export function refusalIfOutage(error: unknown): unknown {
  if (!isOutage(error)) return error;
  return new Refusal("unavailable", "Portico can't reach its database just now. Send it again shortly.");
}

/** `lookNow` is for a run that may have answered long ago. */
function awaitOutcome(runId: string, timeoutMs: number, lookNow = true): Promise<RunOutcome> {
  const { outcomes } = host();
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      stopListening();
      resolve({ status: "running" });
    }, timeoutMs);
    const stopListening = outcomes.listen(runId, (outcome) => {
      clearTimeout(timer);
      resolve(outcome);
    });
    // If this look fails, the next poll makes up for it.
    if (lookNow) outcomes.read([runId]).catch(() => {});
  });
}
