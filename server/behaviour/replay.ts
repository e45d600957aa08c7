import { Refusal } from "@/server/foundations/refusal";
import { receiversOf } from "@/server/graph/receivers";
import { sameValue } from "@/server/graph/same-value";
import type { Call } from "@/server/nodes/context";
import { replayRequest } from "@/server/runs/replay";
import { host } from "@/server/runtime/host";
import { addressOf, type CallEntry, type StepEntry } from "@/server/runtime/journal/entry";
import type { Run } from "@/server/runtime/run";
import { walkInMemory, type Walked } from "@/server/runtime/walk/in-memory";
import { recordingOf, type Recording } from "@/server/runtime/walk/recording";
import type { PastRun } from "./past-runs";
import type { Side, Sides } from "./sides";

export interface ReplayedCall {
  call: Call<unknown>;
  entry: CallEntry;
}

/** What one side did with a run. The maps are by address, in the order of the walk. */
export interface Replay extends Walked {
  side: Side;
  run: Run;
  steps: Map<string, StepEntry>;
  calls: Map<string, ReplayedCall>;
  /** For each step that made a call: whether its fields read a placeholder. */
  calledOnGuess: Map<string, boolean>;
}

export interface Replays {
  before: Replay;
  after: Replay;
}

/** Allows model calls and harmless ones. Each side opens the secrets of its version. */
export interface Live {
  versionIds: { before: string; after: string };
}

/**
 * Walks both sides on the run's recording. The published one is walked too, since the run may be of an
 * older version, and so that whatever a simulation can't know is unknown to both alike.
 */
export async function replayOnBoth(sides: Sides, past: PastRun, live?: Live): Promise<Replays> {
  const received = receive(past.run, sides.before);
  const before = await replay(sides.before, past.run, received, past.recording, live?.versionIds.before);

  const hasSameStart = sameValue(sides.before.tree.start?.config, sides.after.tree.start?.config);
  const receivedAfter = hasSameStart ? received : receive(past.run, sides.after);
  const recording = live ? withLiveAnswers(past.recording, before) : past.recording;
  return {
    before,
    after: await replay(sides.after, past.run, receivedAfter, recording, live?.versionIds.after),
  };
}

/** The run as this side's receiver would start it, or why it wouldn't. */
function receive(past: Run, { content }: Side): Run | Refusal {
  try {
    const { receiver, input, options } = replayRequest(past, content.document);
    const entry = { entry_kind: receiver.kind, receiver: receiver.id };
    return { ...past, receiver, input: { ...input, ...entry }, options: { ...past.options, ...options } };
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

async function replay(
  side: Side,
  past: Run,
  received: Run | Refusal,
  recording: Recording,
  liveVersionId: string | undefined,
): Promise<Replay> {
  const made = new Map<string, Call<unknown>>();
  const calledOnGuess = new Map<string, boolean>();
  const run = received instanceof Refusal ? past : received;
  const walked =
    received instanceof Refusal
      ? refused(side, past, received)
      : await walkInMemory({
          run: { ...run, createdAt: Date.now(), versionId: liveVersionId ?? run.versionId },
          program: side.program,
          recording,
          oneAtATime: true,
          openWorld: liveVersionId === undefined ? undefined : host().openWorld,
          onCall({ node, place, guessed }, call) {
            made.set(addressOf({ node, place, call: call.name }), call);
            calledOnGuess.set(addressOf({ node, place }), guessed);
          },
        });

  const replayed: Replay = { ...walked, side, run, calledOnGuess, steps: new Map(), calls: new Map() };
  for (const entry of walked.entries) {
    if (!("status" in entry)) continue;
    const address = addressOf(entry);
    const call = made.get(address);
    if (!("call" in entry)) replayed.steps.set(address, entry);
    else if (call) replayed.calls.set(address, { call, entry });
  }
  return replayed;
}

/** Shown as a run that fails at Start. */
function refused({ tree, content }: Side, { receiver }: Run, refusal: Refusal): Walked {
  const node = tree.start?.id ?? "";
  const hasReceiver = receiversOf(content.document).some(({ kind }) => kind === receiver.kind);
  const error = {
    code: "refused",
    message: hasReceiver ? refusal.message : `Start has no ${receiver.kind} receiver.`,
  };
  const entries = [{ node, status: "failed" as const, error }];
  return { status: "failed", error: { ...error, node }, answers: new Map(), entries };
}

/** A model that was asked the same thing twice might answer differently, and that would be no change of ours. */
function withLiveAnswers(recording: Recording, { entries }: Replay): Recording {
  const asked = [...recordingOf(recording.began, entries).calls].filter(([, { source }]) => !source);
  return { ...recording, calls: new Map([...recording.calls, ...asked]) };
}
