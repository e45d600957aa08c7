import { isObject } from "@/server/expressions/value";
import {
  addressOf,
  placeInTurn,
  type CallEntry,
  type Checkpoint,
  type Entry,
  type Progress,
  type ResumeEntry,
  type StepEntry,
  type TurnEntry,
} from "./entry";

/** What is recorded at one place: outside all loops, or inside one turn. */
interface Frame {
  steps: Map<string, StepEntry>;
  /** By node, then by call, in the order they were made. */
  calls?: Map<string, Map<string, CallEntry>>;
  loops?: Map<string, LoopRecord>;
}

export interface LoopRecord {
  progress: Progress;
  /** The finished turns from `progress.next` on. */
  turns: Map<number, TurnEntry>;
}

/**
 * The part of a run's journal that a walk still needs. A finished turn replaces everything inside it,
 * so this stays small however long a loop is.
 */
export class Ledger {
  private readonly frames = new Map<string | undefined, Frame>();
  /** The journal row that the next entries go into. */
  seq = 0;
  /** The length of the journal's text so far. */
  size = 0;

  static from(checkpoint: Checkpoint | null): Ledger {
    const ledger = new Ledger();
    if (!checkpoint) return ledger;
    for (const progress of checkpoint.loops) ledger.loop(progress.node, progress.place).progress = progress;
    for (const entry of checkpoint.entries) ledger.apply(entry);
    return Object.assign(ledger, { seq: checkpoint.seq, size: checkpoint.size });
  }

  get isEmpty(): boolean {
    return this.frames.size === 0;
  }

  apply(entry: Entry): void {
    if ("resumed" in entry) return this.forgetFailures(entry);
    if ("begin" in entry) return void this.loop(entry.node, entry.place);
    if ("turn" in entry) {
      this.frames.delete(placeInTurn(entry.place, entry.node, entry.turn));
      return this.addTurn(entry);
    }

    const frame = this.frame(entry.place);
    if ("call" in entry) {
      frame.calls ??= new Map();
      const calls = frame.calls.get(entry.node) ?? new Map<string, CallEntry>();
      frame.calls.set(entry.node, calls.set(entry.call, { ...entry, request: undefined }));
    } else {
      frame.steps.set(entry.node, entry);
      if (!isFinished(entry)) return;
      frame.calls?.delete(entry.node);
      frame.loops?.delete(entry.node);
    }
  }

  /** For a finished turn that nothing else was applied from. */
  addTurn(entry: TurnEntry): void {
    this.loop(entry.node, entry.place).turns.set(entry.turn, entry);
  }

  hasBegun(place: string): boolean {
    return this.frames.has(place);
  }

  step(node: string, place: string | undefined): StepEntry | undefined {
    return this.frames.get(place)?.steps.get(node);
  }

  call(node: string, place: string | undefined, name: string): CallEntry | undefined {
    return this.frames.get(place)?.calls?.get(node)?.get(name);
  }

  loop(node: string, place: string | undefined): LoopRecord {
    const loops = (this.frame(place).loops ??= new Map<string, LoopRecord>());
    let loop = loops.get(node);
    if (!loop)
      loops.set(node, (loop = { progress: { node, place, next: 0, since: this.seq }, turns: new Map() }));
    return loop;
  }

  /** The waitpoints that the run was waiting on when this was recorded. */
  awaited(): string[] {
    return this.waitingCalls().flatMap(({ waitpoint }) => waitpoint ?? []);
  }

  waitingCalls(): CallEntry[] {
    return this.calls().filter(({ status }) => status === "waiting");
  }

  /** The calls that made their steps fail: of each step that failed the run, those after its last success. */
  failedCalls(): CallEntry[] {
    return this.failedSteps().flatMap(({ node, place }) => {
      const calls = [...(this.frames.get(place)?.calls?.get(node)?.values() ?? [])];
      return calls.slice(calls.findLastIndex(isSuccess) + 1);
    });
  }

  checkpoint(): Checkpoint {
    const frames = [...this.frames.values()];
    const loops = frames.flatMap((frame) => [...(frame.loops?.values() ?? [])]).map(pastFinishedTurns);
    const steps = frames.flatMap((frame) => [...frame.steps.values()]);
    return {
      seq: this.seq,
      size: this.size,
      loops: loops.map(({ progress }) => progress),
      entries: [...steps, ...this.calls(), ...loops.flatMap(({ turns }) => turns)],
    };
  }

  private frame(place: string | undefined): Frame {
    let frame = this.frames.get(place);
    if (!frame) this.frames.set(place, (frame = { steps: new Map() }));
    return frame;
  }

  private calls(): CallEntry[] {
    const byNode = [...this.frames.values()].flatMap((frame) => [...(frame.calls?.values() ?? [])]);
    return byNode.flatMap((calls) => [...calls.values()]);
  }

  private failedSteps(): StepEntry[] {
    const steps = [...this.frames.values()].flatMap((frame) => [...frame.steps.values()]);
    return steps.filter((step) => step.status === "failed" && !isFinished(step));
  }

  private forgetFailures({ reopened }: ResumeEntry): void {
    for (const call of this.failedCalls()) {
      this.frames.get(call.place)?.calls?.get(call.node)?.delete(call.call);
      if (!call.waitpoint || !reopened.includes(call.waitpoint)) continue;
      this.apply({ ...call, status: "waiting", error: undefined, retryAt: undefined });
    }
    for (const step of this.failedSteps()) this.frames.get(step.place)?.steps.delete(step.node);
  }
}

/** The walk has gone on from this step. A failure counts only when an output took it. */
export function isFinished(step: StepEntry): boolean {
  if (step.status === "failed") return step.follow !== undefined;
  return step.status === "succeeded" || step.status === "skipped";
}

function isSuccess({ status, result }: CallEntry): boolean {
  return status !== "failed" && !(isObject(result) && result.outcome === "timeout");
}

/** The finished turns at the start stay in the journal's rows, and are read once, when the loop ends. */
function pastFinishedTurns(loop: LoopRecord): { progress: Progress; turns: TurnEntry[] } {
  let { progress } = loop;
  for (let turn; (turn = loop.turns.get(progress.next)) && !turn.last;) {
    const clock = Math.max(progress.clock ?? 0, turn.clock ?? 0) || undefined;
    progress = { ...progress, next: progress.next + 1, carried: turn.carried, clock };
  }
  return { progress, turns: [...loop.turns.values()].filter(({ turn }) => turn >= progress.next) };
}

export function isTurnOf(loop: Progress, entry: Entry): entry is TurnEntry {
  return "turn" in entry && addressOf(entry) === addressOf(loop);
}
