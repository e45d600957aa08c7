import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { isOutage } from "@/db/errors";
import { runs } from "@/db/schema/runs";
import type { Completion } from "@/server/nodes/context";
import { host } from "../host";
import type { CallEntry } from "../journal/entry";
import { never, type Journal, type Stop, type Transacted } from "../journal/journal";
import type { RunStatus } from "../run";
import { isRun, readEntries } from "../store/rows";
import { Lost, Writer, type Ownership } from "../store/writer";
import { readCompletions } from "../waitpoints";
import type { Program } from "../walk/program";
import type { Recording } from "../walk/recording";
import { Walk } from "../walk/walk";

/** The status that a walker left its run in. Nothing, if it lost the run. */
export type Left = RunStatus | undefined;

/** Owns a run for one walk: gives the walk a durable journal, wakes its branches, and parks or ends the run. */
export class Walker {
  private readonly walk: Walk;
  private readonly writer: Writer;
  /** Its waitpoints that no branch has gone on from: with the branch's callback, or the completion if that came first. */
  private readonly awaited = new Map<
    string,
    { wake?: (completion: Completion) => void; completion?: Completion }
  >();
  /** The awaited children that this process is walking. The run isn't parked meanwhile. */
  private children = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private nextCommit: Promise<void> | undefined;
  private state: "walking" | "leaving" | "left" = "walking";

  constructor(
    readonly owned: Ownership,
    setting: { program: Program; recording?: Recording },
    private readonly onLeft: (left: Left) => void,
  ) {
    this.writer = new Writer(owned, () => this.state === "left");
    this.walk = new Walk({
      program: setting.program,
      recording: setting.recording,
      run: owned.run,
      journal: this.journal(),
      openWorld: host().openWorld,
      onStop: (stop) => this.stopped(stop),
    });
    for (const id of owned.ledger.awaited()) this.awaited.set(id, {});
  }

  get isWaiting(): boolean {
    return this.awaited.size > 0;
  }

  get isStored(): boolean {
    return this.writer.isStored;
  }

  start(): void {
    if (this.isWaiting) void this.inTurn(() => this.readCompleted()).then(() => this.walk.start());
    else this.walk.start();
  }

  complete(waitpointId: string, completion: Completion): void {
    const awaited = this.awaited.get(waitpointId);
    if (!awaited || this.state !== "walking") return;
    awaited.completion = completion;
    if (!awaited.wake) return;
    this.awaited.delete(waitpointId);
    awaited.wake(completion);
  }

  /** Takes up what another process has completed. */
  look(): void {
    void this.inTurn(async () => {
      const isMine = and(isRun(this.owned.run), eq(runs.fence, this.owned.fence));
      await this.writer.persist(() => db().update(runs).set({ due: false }).where(isMine));
      await this.readCompleted();
    });
  }

  drain(options?: { whenQuiet: boolean }): void {
    this.walk.drain(options);
  }

  /** The database no longer has it as the run's owner. That is no news if it is giving the run up itself. */
  dismiss(): void {
    if (this.state === "walking") this.abandon();
  }

  abandon(): void {
    this.leave(undefined);
  }

  private journal(): Journal {
    const { pending } = this.writer;
    return {
      ledger: this.owned.ledger,
      record: (entry) => pending.record(entry),
      answer: (answer) => pending.respond(answer),
      isBehind: (now) => pending.isBehind(now),
      commit: () => (this.nextCommit ??= this.inTurn(() => this.commit())),
      read: (seq) => this.inTurn(() => this.writer.persist(() => readEntries(this.owned.run, seq))),
      own: {
        transact: (change) => this.transact(change),
        watch: (id, wake) => {
          const { completion } = this.awaited.get(id) ?? {};
          this.awaited.set(id, { wake });
          if (completion) this.complete(id, completion);
        },
      },
    };
  }

  private commit(): Promise<void> {
    this.nextCommit = undefined;
    return this.writer.commit();
  }

  private async transact<Result>(change: Transacted<Result>): Promise<CallEntry> {
    const waitpointId = change.waitpoint?.id;
    if (waitpointId) this.awaited.set(waitpointId, {});
    const outcome = await this.inTurn(() =>
      this.writer.transact(change).catch((error: unknown) => {
        if (error instanceof Lost || isOutage(error)) throw error;
        return { error };
      }),
    );

    if ("error" in outcome) {
      if (waitpointId) this.awaited.delete(waitpointId);
      throw outcome.error;
    }
    if (waitpointId) for (const { walked } of outcome.children) this.stayFor(walked);
    return outcome.entry;
  }

  private stayFor(child: Promise<unknown> | undefined): void {
    if (!child) return;
    this.children++;
    void child.then(() => {
      this.children--;
      this.stopped({ status: "waiting" });
    });
  }

  private async readCompleted(): Promise<void> {
    const completed = await this.writer.persist(() => readCompletions([...this.awaited.keys()]));
    for (const { id, completion } of completed) if (completion) this.complete(id, completion);
  }

  private stopped(stop: Stop): void {
    if (stop.status === "waiting" && !this.walk.branches.idle) return;
    void this.inTurn(async () => {
      if (stop.status === "waiting") {
        // A completion may have come while this waited for its turn.
        if (!this.walk.branches.idle || this.walk.abandoned) return;
        if (this.children > 0) return this.writer.commit();
      }
      this.state = "leaving";
      this.leave(await this.writer.finish(stop));
    });
  }

  /** Runs the run's reads and writes one at a time. If one fails nothing goes on, and after an outage the sweep queues the run. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue
      .then(() => (this.state === "walking" ? work() : never()))
      .catch(async (error: unknown) => {
        this.walk.abandon();
        if (!(error instanceof Lost) && !isOutage(error)) await this.writer.giveUp(error).catch(() => {});
        this.abandon();
        return never();
      });
    this.queue = result;
    return result;
  }

  private leave(left: Left): void {
    if (this.state === "left") return;
    this.state = "left";
    this.walk.abandon();
    this.onLeft(left);
  }
}
