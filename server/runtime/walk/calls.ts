import { newId } from "@/db/id";
import type { Value } from "@/server/expressions/value";
import type { Call, Change, Completion, Effect, Wait, Waited } from "@/server/nodes/context";
import { StepFailure } from "@/server/nodes/failure";
import type { CallEntry } from "../journal/entry";
import { never, type Journal } from "../journal/journal";
import { attemptCall, ended, failed, idempotencyKeyOf } from "./attempts";
import { simulate } from "./recording";
import { DISTINCTIVE_LENGTH, scrubber } from "./scrub";
import type { Step } from "./step";
import type { WalkSetting } from "./walk";

type OpenWorld = NonNullable<WalkSetting["openWorld"]>;
type Own = NonNullable<Journal["own"]>;

export function makeEffect<Result extends Value>(step: Step, effect: Effect<Result>): Promise<Result> {
  const { openWorld } = step.walk.setting;
  return make(step, effect, openWorld && ((begun) => perform(step, openWorld, effect, begun)));
}

export function makeChange<Result extends Value>(step: Step, change: Change<Result>): Promise<Result> {
  const own = ownDataFor(step);
  return make(step, change, own && ((begun) => apply(step, own, change, begun)));
}

export function makeWait(step: Step, wait: Wait): Promise<Waited> {
  const own = ownDataFor(step);
  return make(step, wait, own && ((begun) => awaitCompletion(step, own, wait, begun)));
}

/** A run that was started on a made-up payload would fail for no fault of its own. */
function ownDataFor({ walk, guessed }: Step): Own | undefined {
  return guessed ? undefined : walk.journal.own;
}

/** The one place that decides whether a call is really made. With no `real`, it can't be. */
function make<Result>(
  step: Step,
  call: Call<Result>,
  real: ((begun: CallEntry) => Promise<CallEntry>) | undefined,
): Promise<Result> {
  step.walk.setting.onCall?.(step, call);
  const result = attemptCall(step, call, {
    async attempt(begun) {
      const isSimulated = step.walk.run.mode === "simulation" && begun.status === "running";
      const simulated = isSimulated
        ? simulate(step.walk.setting, call, begun, real !== undefined)
        : undefined;
      if (simulated) return record(step, simulated);
      if (!real) throw new Error("A real run has to have a durable journal.");
      return real(begun);
    },
    waitFor(name, ms) {
      const seconds = ms / 1000;
      const placeholder = { outcome: "timeout" } as const;
      return makeWait(step, { name, kind: "timer", reach: "harmless", seconds, request: null, placeholder });
    },
  });
  // What the journal holds for this call is what the same call gave, now or on an earlier walk.
  return result as Promise<Result>;
}

function record(step: Step, entry: CallEntry): CallEntry {
  step.walk.journal.record(entry);
  return entry;
}

async function perform(
  step: Step,
  openWorld: OpenWorld,
  effect: Effect<Value>,
  begun: CallEntry,
): Promise<CallEntry> {
  const { walk, timeoutSeconds } = step;
  record(step, begun);
  await walk.journal.commit();
  await walk.pause();

  const attempt = new AbortController();
  const secrets = new Set(walk.secrets);
  const opening = openWorld({
    run: step.position.run ?? walk.run,
    nodeId: step.node,
    idempotencyKey: idempotencyKeyOf(step, begun),
    signal: attempt.signal,
    conceal(secret) {
      secrets.add(secret);
      if (secret.length >= DISTINCTIVE_LENGTH) walk.secrets.add(secret);
    },
  });

  let timer: NodeJS.Timeout | undefined;
  let entry: CallEntry;
  walk.attempts.add(attempt);
  try {
    const world = await opening;
    const result = await new Promise<Value>((resolve, reject) => {
      if (timeoutSeconds)
        timer = setTimeout(() => reject(abortAtTimeout(attempt, timeoutSeconds)), timeoutSeconds * 1000);
      effect.perform(world).then(resolve, reject);
    });
    entry = ended(step, begun, { status: "succeeded", result: scrubber(secrets)(result) });
  } catch (thrown) {
    if (walk.abandoned) return never();
    entry = failed({ ...step, retries: effect.retries ?? step.retries }, begun, thrown, secrets);
  } finally {
    clearTimeout(timer);
    walk.attemptEnded(attempt);
  }
  return record(step, entry);
}

function abortAtTimeout(attempt: AbortController, seconds: number): StepFailure {
  const message = `It got no answer within ${seconds} s. Check the other side, or raise the node's timeout.`;
  const failure = new StepFailure("timeout", message, { retryable: true });
  attempt.abort(failure);
  return failure;
}

async function apply(step: Step, own: Own, change: Change<Value>, begun: CallEntry): Promise<CallEntry> {
  const { request } = begun;
  try {
    return await own.transact({
      node: step.node,
      run: step.position.run,
      work: (stores) => change.apply(stores),
      entry: (result, child) => ended(step, begun, { status: "succeeded", request, result, child }),
    });
  } catch (thrown) {
    return record(step, { ...failed(step, begun, thrown), request });
  }
}

async function awaitCompletion(step: Step, own: Own, wait: Wait, begun: CallEntry): Promise<CallEntry> {
  const id = begun.waitpoint ?? newId();
  let waiting = begun;
  if (!begun.waitpoint) {
    const dueAt = wait.seconds === undefined ? undefined : Date.now() + wait.seconds * 1000;
    try {
      waiting = await own.transact({
        node: step.node,
        run: step.position.run,
        waitpoint: { id, kind: wait.kind, subject: wait.subject, dueAt },
        work: (stores) => wait.open?.(stores, id) ?? Promise.resolve(),
        entry: (_, child) => ({ ...begun, status: "waiting", waitpoint: id, child }),
      });
    } catch (thrown) {
      return record(step, { ...failed(step, begun, thrown), request: begun.request });
    }
  }

  const completion = await step.walk.branches.suspend<Completion>((wake) => own.watch(id, wake));
  if (completion.outcome !== "failed")
    return record(step, ended(step, waiting, { status: "succeeded", result: completion }));
  return record(
    step,
    failed(step, waiting, new StepFailure(completion.code, completion.message, { retryable: true })),
  );
}
