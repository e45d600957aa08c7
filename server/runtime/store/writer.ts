import { transaction, type Transaction } from "@/db/client";
import { outlastOutage } from "@/db/outlast";
import { stringifyJson } from "@/server/expressions/json";
import type { Answer } from "@/server/nodes/context";
import { requireHopLeft, startChild, type Child } from "../child";
import { endRun } from "../end";
import { host } from "../host";
import type { CallEntry } from "../journal/entry";
import type { Stop, Transacted } from "../journal/journal";
import type { Ledger } from "../journal/ledger";
import { Pending, type Row } from "../journal/pending";
import type { Run, RunStatus } from "../run";
import { openWaitpoint } from "../waitpoints";
import { internalError } from "../walk/walk";
import { admit, laneOf, type Acceptance, type Insert } from "./insert";
import { wakeNextInLane } from "./lanes";
import { sharedTransaction } from "./shared-transaction";
import { updateRun } from "./update";

/** The run isn't this walk's to write: it was cancelled, taken over, or never accepted. */
export class Lost extends Error {}

/** A run that isn't stored yet. Its first commit accepts it. */
export interface Unstored {
  insert: Omit<Insert, "status">;
  accepted(acceptance: Acceptance): void;
  refused(error: unknown): void;
}

export interface Ownership {
  run: Run;
  fence: number;
  ledger: Ledger;
  answer?: Answer;
  unstored?: Unstored;
}

/** Writes one walk's commits. They must be made one at a time. */
export class Writer {
  readonly pending: Pending;
  private readonly run: Run;
  private unstored: Unstored | undefined;
  private readonly owed: Set<string>;
  /** Another run waits for its end, or an earlier walk may have left it owing an answer. */
  private readonly isAwaited: boolean;

  constructor(
    private readonly owned: Ownership,
    private readonly isAbandoned: () => boolean,
  ) {
    this.run = owned.run;
    this.pending = new Pending(owned.ledger, owned.answer);
    this.unstored = owned.unstored;
    this.owed = new Set(owned.run.options.messages?.map(({ id }) => id));
    this.isAwaited = owned.run.waitpointId !== undefined || owned.ledger.seq > 0;
  }

  get isStored(): boolean {
    return this.unstored === undefined;
  }

  async commit(): Promise<void> {
    if (!this.pending.isEmpty) await this.write("running");
  }

  /** Not tried again after an outage: only the journal can tell whether it committed, so the run is walked anew. */
  async transact<Result>(change: Transacted<Result>): Promise<{ entry: CallEntry; children: Child[] }> {
    if (this.unstored) await this.write("running");
    const { run = this.run } = change;
    const { row, ...done } = await sharedTransaction(this.pending.size, async (tx) => {
      const children: Child[] = [];
      const stores = host().openStores({
        tx,
        run,
        nodeId: change.node,
        owed: this.owed,
        async startChild(request) {
          await requireHopLeft(tx, run, request.pipelineId);
          const child = await startChild(tx, run, request);
          children.push(child);
          return child.id;
        },
      });
      const entry = change.entry(await change.work(stores), children[0]?.id);
      const row = this.pending.peek(entry);
      const [updated] = await Promise.all([
        updateRun(tx, { run, fence: this.owned.fence, status: "running", ...row }),
        change.waitpoint && openWaitpoint(tx, { ...change.waitpoint, run, nodeId: change.node }),
      ]);
      if (!updated) throw new Lost();
      return { row, entry, children };
    });
    row.sent();
    this.announce(row, "running");
    return done;
  }

  /** Gives the run up, and tells the status that it has then. */
  async finish(stop: Stop): Promise<RunStatus> {
    const { run, owned } = this;
    const ref = { lane: laneOf(run), ...run };
    const concernsOthers = this.isAwaited || this.owed.size > 0;
    if (stop.status === "failed" || (stop.status === "succeeded" && concernsOthers)) {
      if (this.unstored) await this.write("running");
      const ending = { answer: this.pending.answer, ...stop };
      const write = { fence: owned.fence, ...this.pending.peek() };
      const end = (tx: Transaction) => endRun(tx, ref, ending, write);
      // What follows from a failure needs locks.
      const commit = () =>
        stop.status === "failed" ? transaction(end) : sharedTransaction(this.pending.size, end);
      if (!(await this.persist(commit))) throw new Lost();
      return stop.status;
    }

    if (this.unstored && stop.status !== "succeeded") await this.write("running");
    const status = await this.write(stop.status);
    if (status === "queued") host().engine.wake([{ id: run.id, cabinetId: run.cabinetId }]);
    else wakeNextInLane(ref);
    return status;
  }

  /** Fails a run whose steps can't be written, which every later walk would meet again. */
  async giveUp(cause: unknown): Promise<void> {
    const { run, owned } = this;
    const error = internalError(run, cause);
    if (this.unstored) return this.unstored.refused(cause);
    const ending = { status: "failed", error } as const;
    await transaction((tx) => endRun(tx, { ...run, lane: laneOf(run) }, ending, { fence: owned.fence }));
  }

  /** Tries until the database is back, since what it writes may be the only record of a finished call. */
  persist<Result>(work: () => Promise<Result>): Promise<Result> {
    return outlastOutage(work, () => {
      if (this.isAbandoned()) throw new Lost();
    });
  }

  private async write(asked: RunStatus): Promise<RunStatus> {
    const { run, owned, unstored } = this;
    const row = this.pending.peek();
    row.sent();
    if (unstored) {
      await this.store(unstored, row, asked);
      this.unstored = undefined;
      return asked;
    }

    const parks = asked === "waiting" || asked === "queued";
    const checkpoint = parks ? stringifyJson(owned.ledger.checkpoint()) : undefined;
    const update = { run, fence: owned.fence, status: asked, checkpoint, ...row };
    const size = (row.entries?.length ?? 0) + (checkpoint?.length ?? 0);
    const updated = await this.persist(() => sharedTransaction(size, (tx) => updateRun(tx, update)));
    if (!updated) throw new Lost();
    this.announce(row, updated.status);
    return updated.status;
  }

  private async store({ insert, accepted, refused }: Unstored, row: Row, status: RunStatus): Promise<void> {
    const owner = status === "running" ? host().walkers.id : undefined;
    const acceptance = await admit({
      entries: row.entries,
      answer: row.answer,
      status,
      owner,
      ...insert,
    }).catch(refused);
    if (acceptance && !acceptance.stale && !acceptance.duplicate) {
      this.announce(row, status);
      return accepted(acceptance);
    }
    if (acceptance) accepted(acceptance);
    throw new Lost();
  }

  private announce(row: Row, status: RunStatus): void {
    if (row.answer || status === "succeeded")
      host().outcomes.announce(this.run.id, { status, answer: this.pending.answer });
  }
}
