import { loggable } from "@/db/errors";
import { stringifyJson } from "@/server/expressions/json";
import { log } from "@/server/foundations/log";
import type { Call, NodeContext } from "@/server/nodes/context";
import type { World } from "@/server/nodes/ports";
import { never, type Journal, type Stop } from "../journal/journal";
import type { Run, RunError } from "../run";
import { Branches } from "./branches";
import { Guesses } from "./guess";
import { awaitTurn, sliceIsOver } from "./pace";
import type { Program } from "./program";
import type { Recording } from "./recording";
import type { Step } from "./step";
import { walkTree } from "./tree";

/** How long a failed run lets its other branches' calls finish, so that resuming needn't repeat them. */
const GRACE_MS = 5000;

export interface WorldRequest {
  run: Run;
  nodeId: string;
  idempotencyKey: string;
  signal: AbortSignal;
  conceal(secret: string): void;
}

export interface WalkSetting {
  run: Run;
  program: Program;
  journal: Journal;
  /** A simulation that is given none makes no call at all, not even a harmless one. */
  openWorld?(request: WorldRequest): Promise<World>;
  /** The run that a simulation replays. */
  recording?: Recording;
  /** Takes branches and turns one after another, so that no race decides anything. Only for a walk that never waits. */
  oneAtATime?: boolean;
  /** Hears of each call before it is made or simulated. */
  onCall?(step: Step, call: Call<unknown>): void;
  /** Called when no branch can go on. A walk that only waits goes on if a waitpoint is completed. */
  onStop(stop: Stop): void;
}

/** One pass over a run's tree, from Start, until the run ends or every branch waits. */
export class Walk {
  readonly run: Run;
  readonly journal: Journal;
  readonly branches: Branches;
  readonly guesses: Guesses | undefined;
  /** What a node is told about the run. */
  readonly about: NodeContext<never>["run"];
  /** The attempts under way. */
  readonly attempts = new Set<AbortController>();
  /** Ends the pauses between attempts early. */
  readonly sleepers = new Set<() => void>();
  /** The secrets that its effects have concealed. */
  readonly secrets = new Set<string>();
  /** Once set, no branch starts another step or attempt. */
  private halt: Stop | undefined;
  private haltWhenQuiet = false;
  private over = false;

  constructor(readonly setting: WalkSetting) {
    const { run, journal, program } = setting;
    this.run = run;
    this.journal = journal;
    this.branches = new Branches((active) => this.branchStopped(active), setting.oneAtATime);
    this.guesses = run.mode === "simulation" ? new Guesses() : undefined;
    this.about = {
      id: run.id,
      pipelineId: run.pipelineId,
      conversation: run.options.conversation,
      facts: run.options.facts ?? {},
      frozen: program.frozen,
    };
  }

  start(): void {
    const scope = {
      input: this.run.input,
      exchange: {},
      now: this.setting.recording?.began ?? this.run.createdAt,
    };
    const walkAll = async () =>
      walkTree(this, this.setting.program.start, { scope, isNew: this.journal.ledger.isEmpty });
    walkAll().then(
      () => this.end({ status: "succeeded" }),
      (error: unknown) => this.end({ status: "failed", error: internalError(this.run, error) }),
    );
  }

  /** Whether a branch has to call `pause` before its next step or attempt. */
  mustPause(now: number): boolean {
    return this.halt !== undefined || sliceIsOver(now) || this.journal.isBehind(now);
  }

  async pause(): Promise<void> {
    if (!this.halt && this.journal.isBehind(Date.now())) await this.journal.commit();
    while (!this.halt && sliceIsOver(Date.now())) await awaitTurn(this.run.cabinetId);
    if (this.halt) await this.branches.suspend();
  }

  /** Fails the run. The branch that calls it goes no further. */
  fail(error: RunError): Promise<never> {
    if (this.halt?.status !== "failed") {
      const failed: Stop = { status: "failed", error };
      this.stopBranches(failed);
      if (this.attempts.size > 0) setTimeout(() => this.end(failed), GRACE_MS).unref();
    }
    return this.branches.suspend().then(never);
  }

  /** Lets the calls under way finish, and then stops. `whenQuiet` first waits for a moment with none. */
  drain({ whenQuiet = false } = {}): void {
    if (whenQuiet && this.attempts.size > 0) this.haltWhenQuiet = true;
    else if (!this.halt) this.stopBranches({ status: "queued" });
  }

  attemptEnded(attempt: AbortController): void {
    this.attempts.delete(attempt);
    if (this.haltWhenQuiet) this.drain({ whenQuiet: true });
  }

  /** Drops the walk where it is. */
  abandon(): void {
    this.over = true;
    this.stopBranches({ status: "queued" });
    for (const attempt of this.attempts) attempt.abort();
  }

  get abandoned(): boolean {
    return this.over;
  }

  private stopBranches(halt: Stop): void {
    this.halt = halt;
    for (const wake of this.sleepers) wake();
    if (this.branches.idle) this.end(halt);
  }

  private branchStopped(active: number): void {
    if (this.over) return;
    // The other branches may be in a long call, and what this one did shouldn't wait for that.
    if (active > 0) setImmediate(() => void this.journal.commit());
    else if (this.halt) this.end(this.halt);
    else this.setting.onStop({ status: "waiting" });
  }

  private end(stop: Stop): void {
    if (this.over) return;
    this.abandon();
    this.setting.onStop(stop);
  }
}

/** For a fault of our own. Its cause goes to the log, since it may hold what a tenant must not see. */
export function internalError(run: Run, error: unknown, scrub = (text: string) => text): RunError {
  log.error({ run: run.id, cause: scrub(stringifyJson(loggable(error))) }, "a run met an unexpected error");
  return {
    code: "internal",
    message: "Portico met an unexpected error. The server's log has it, under this run's id.",
  };
}
