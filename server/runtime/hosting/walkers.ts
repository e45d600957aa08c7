import { db } from "@/db/client";
import { loggable } from "@/db/errors";
import { newId } from "@/db/id";
import { runs } from "@/db/schema/runs";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { host } from "../host";
import { Ledger } from "../journal/ledger";
import type { Run, RunRef, RunRequest } from "../run";
import { claimRuns, weightOf, type Claim } from "../store/claim";
import { admit, laneOf, newRun, type Acceptance, type Gate, type Insert } from "../store/insert";
import { isRun, loadLedger, readEntries, runOf, type RunRow } from "../store/rows";
import type { Ownership } from "../store/writer";
import { loadProgram } from "../walk/program";
import { recordingOf, type Recording } from "../walk/recording";
import { reportEnd } from "./end-reports";
import { Walker, type Left } from "./walker";

/** A run that this process has taken. Its walker is there once its version and journal are loaded. */
interface Taken {
  fence: number;
  walker?: Walker;
  left: Promise<Left>;
}

/** The runs that this process is walking. */
export class Walkers {
  /** This process, as the owner of runs. */
  readonly id = newId();
  private readonly taken = new Map<string, Taken>();
  private readonly countByCabinet = new Map<string, number>();
  private count = 0;
  private closed = false;

  /** The sum of their weights. */
  get size(): number {
    return this.count;
  }

  sizeOf(cabinetId: string): number {
    return this.countByCabinet.get(cabinetId) ?? 0;
  }

  get(runId: string): Walker | undefined {
    return this.taken.get(runId)?.walker;
  }

  has(runId: string, fence?: number): boolean {
    const taken = this.taken.get(runId);
    return taken !== undefined && (fence ?? taken.fence) === taken.fence;
  }

  all(): Walker[] {
    return [...this.taken.values()].flatMap(({ walker }) => walker ?? []);
  }

  /** Commits a new run. Where there is room it is walked first, so one with no effects is committed whole. */
  async accept(request: RunRequest, gate: Gate, beforeCommit: (runId: string) => void): Promise<Acceptance> {
    const insert = Object.assign(newRun(request), { gate });
    const { run } = insert;
    const { engine } = host();
    beforeCommit(run.id);

    if (this.closed || laneOf(run) || !engine.hasRoom(run.cabinetId)) {
      const acceptance = await admit({ ...insert, status: "queued" });
      if (!acceptance.stale && !acceptance.duplicate)
        engine.start([{ id: run.id, cabinetId: run.cabinetId }]);
      return acceptance;
    }
    return new Promise((accepted, refused) => {
      const owned = { run, fence: 0, ledger: new Ledger(), unstored: { insert, accepted, refused } };
      void this.walk(run, 0, weightOf(insert.input.length), () => owned, refused).then((left) => {
        if (!left) refused(new Refusal("unavailable", "The run could not be stored. Send it again shortly."));
      });
    });
  }

  /** Walks a run that was just stored with this process as its owner. */
  walkStored({ run, input }: Pick<Insert, "run" | "input">): Promise<Left> {
    return this.walk(run, 0, weightOf(input.length), () => ({ run, fence: 0, ledger: new Ledger() }));
  }

  /** Takes queued runs and starts to walk them. `left` settles when a walk has stopped. */
  async claim(claim: Claim): Promise<{ weight: number; left: Promise<Left> }[]> {
    if (this.closed) return [];
    return (await claimRuns(this.id, claim)).map((row) => ({
      weight: row.weight,
      left: this.walkClaimed(row),
    }));
  }

  /** Walks one queued run until it ends or every branch waits. Gives nothing if it isn't this call's to walk. */
  async advance({ id, cabinetId }: RunRef): Promise<Left> {
    const [walked] = await this.claim({ id, cabinetId });
    return walked?.left;
  }

  /** Lets the calls under way finish and be recorded, for a time, and hands every run back to the queue. */
  async close(patienceMs: number): Promise<void> {
    this.closed = true;
    const timer = setTimeout(() => this.all().forEach((walker) => walker.abandon()), patienceMs);
    for (const walker of this.all()) walker.drain();
    while (this.taken.size > 0) await Promise.all([...this.taken.values()].map(({ left }) => left));
    clearTimeout(timer);
  }

  private walkClaimed(row: RunRow & { weight: number }): Promise<Left> {
    const run = runOf(row);
    const { fence } = row;
    return this.walk(run, fence, row.weight, async () => {
      const ledger = await loadLedger(db(), row);
      return { run, fence, ledger, answer: row.answer ?? undefined };
    });
  }

  private walk(
    run: Run,
    fence: number,
    weight: number,
    load: () => Ownership | Promise<Ownership>,
    onFault = (error: unknown) => log.warn({ run: run.id, ...loggable(error) }, "a run could not be loaded"),
  ): Promise<Left> {
    let onLeft: (left: Left) => void = () => {};
    const left = new Promise<Left>((resolve) => (onLeft = resolve));
    const taken: Taken = { fence, left };
    this.taken.set(run.id, taken);
    this.tally(run, weight);

    const leave = (status: Left) => {
      if (this.taken.get(run.id) === taken) this.taken.delete(run.id);
      this.tally(run, -weight);
      if (status === "succeeded" || status === "failed") reportEnd({ status, createdAt: run.createdAt });
      onLeft(status);
      host().engine.madeRoom();
    };
    Promise.all([load(), loadProgram(run), loadRecording(run)]).then(
      ([owned, program, recording]) => {
        if (this.closed && !owned.unstored) return leave(undefined);
        taken.walker = new Walker(owned, { program, recording }, leave);
        taken.walker.start();
        if (this.closed) taken.walker.drain();
      },
      (error: unknown) => {
        onFault(error);
        leave(undefined);
      },
    );
    return left;
  }

  private tally({ cabinetId }: Run, change: number): void {
    this.count += change;
    const count = this.sizeOf(cabinetId) + change;
    if (count > 0) this.countByCabinet.set(cabinetId, count);
    else this.countByCabinet.delete(cabinetId);
  }
}

function loadRecording({ mode, cabinetId, options }: Run): Promise<Recording | undefined> | undefined {
  if (mode !== "simulation" || !options.replayOf) return undefined;
  const replayed = { id: options.replayOf, cabinetId };
  const began = db().select({ at: runs.createdAt }).from(runs).where(isRun(replayed));
  return Promise.all([began, readEntries(replayed)]).then(
    ([[row], entries]) => row && recordingOf(row.at.getTime(), entries),
  );
}
