import { hash } from "node:crypto";
import { isObject, type Value } from "@/server/expressions/value";
import type { Call } from "@/server/nodes/context";
import { StepFailure } from "@/server/nodes/failure";
import { addressOf, type CallEntry, type StepError } from "../journal/entry";
import { scrubber } from "./scrub";
import type { Step } from "./step";
import { internalError, type Walk } from "./walk";

const FIRST_PAUSE_MS = 500;
const LONGEST_BACKOFF_MS = 60_000;
const LONGEST_RETRY_AFTER_MS = 24 * 3600_000;

/** A longer pause between attempts is a waitpoint, so that the run can be parked. */
const LONGEST_SLEEP_MS = 10_000;

export interface Attempter {
  /** Makes or continues one attempt, and gives its last entry, which it has recorded. */
  attempt(begun: CallEntry): Promise<CallEntry>;
  waitFor(name: string, ms: number): Promise<unknown>;
}

/** Makes a call until it succeeds or has no attempts left, going on from what the journal already holds. */
export async function attemptCall(step: Step, call: Call<unknown>, attempter: Attempter): Promise<Value> {
  const { walk, node, place } = step;
  let entry = walk.journal.ledger.call(node, place, call.name);
  if (entry) step.at = Math.min(step.at, entry.at);

  while (!entry || !isSettled(entry)) {
    if (entry?.retryAt !== undefined) await pauseBeforeRetry(step, entry, attempter);
    if (walk.mustPause(Date.now())) await walk.pause();
    entry = await attempter.attempt(entry && entry.status !== "failed" ? entry : begin(step, call, entry));
  }

  step.clock = Math.max(step.clock ?? 0, walk.run.createdAt + entry.at + entry.ms);
  step.skipped ||= !call.aside && entry.status === "skipped";
  step.standIn ||= !call.aside && entry.source === "placeholder";
  step.guessed ||= entry.child !== undefined && isObject(entry.result) && entry.result.guessed === true;
  if (entry.status !== "failed") return entry.result ?? null;
  throw new StepFailure(entry.error?.code ?? "failed", finalMessage(entry), {
    details: entry.error?.details,
  });
}

function isSettled({ status, retryAt }: CallEntry): boolean {
  return status === "succeeded" || status === "skipped" || (status === "failed" && retryAt === undefined);
}

function finalMessage({ error, attempt }: CallEntry): string {
  return attempt > 1 ? `${error?.message} It was tried ${attempt} times.` : (error?.message ?? "");
}

function begin({ walk, node, place }: Step, call: Call<unknown>, previous: CallEntry | undefined): CallEntry {
  return {
    node,
    place,
    call: call.name,
    status: "running",
    attempt: (previous?.attempt ?? 0) + 1,
    at: Date.now() - walk.run.createdAt,
    ms: 0,
    request: previous ? undefined : call.request,
  };
}

/** The entry that ends an attempt. The request is in the entry that began it. */
export function ended(step: Step, begun: CallEntry, result: Partial<CallEntry>): CallEntry {
  const ms = Date.now() - step.walk.run.createdAt - begun.at;
  return Object.assign({}, begun, { request: undefined, ms }, result);
}

export function failed(
  step: Step,
  begun: CallEntry,
  thrown: unknown,
  secrets: Iterable<string> = [],
): CallEntry {
  const entry = ended(step, begun, { status: "failed", error: stepErrorOf(step.walk, thrown, secrets) });
  if (!(thrown instanceof StepFailure) || !thrown.options.retryable || begun.attempt > (step.retries ?? 0))
    return entry;

  const backoff =
    Math.min(FIRST_PAUSE_MS * 2 ** (begun.attempt - 1), LONGEST_BACKOFF_MS) * (1 + Math.random() / 4);
  const asked = Math.min((thrown.options.retryAfterSeconds ?? 0) * 1000, LONGEST_RETRY_AFTER_MS);
  return { ...entry, retryAt: entry.at + entry.ms + Math.ceil(Math.max(backoff, asked)) };
}

export function stepErrorOf(
  walk: Walk,
  thrown: unknown,
  secrets: Iterable<string> = walk.secrets,
): StepError {
  const scrub = scrubber(secrets);
  if (!(thrown instanceof StepFailure)) return internalError(walk.run, thrown, scrub);
  const { details } = thrown.options;
  return { code: thrown.code, message: scrub(thrown.message), details: details && scrub(details) };
}

async function pauseBeforeRetry(step: Step, entry: CallEntry, attempter: Attempter): Promise<void> {
  const { walk } = step;
  const retryAt = entry.retryAt ?? 0;
  const remaining = () => walk.run.createdAt + retryAt - Date.now();
  if (retryAt - entry.at - entry.ms > LONGEST_SLEEP_MS) {
    await attempter.waitFor(`${entry.call}/pause-${entry.attempt}`, remaining());
    return;
  }

  await walk.journal.commit();
  await walk.pause();
  await new Promise<void>((resolve) => {
    const timer = setTimeout(wake, remaining());
    function wake(): void {
      clearTimeout(timer);
      walk.sleepers.delete(wake);
      resolve();
    }
    walk.sleepers.add(wake);
  });
}

/** The same for every attempt at a call, on every walk. */
export function idempotencyKeyOf(step: Step, entry: CallEntry): string {
  return hash("sha256", `${step.walk.run.id} ${addressOf(entry)}`, "hex").slice(0, 40);
}
