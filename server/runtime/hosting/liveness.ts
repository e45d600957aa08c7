import { and, eq, inArray, lt, notInArray, sql } from "drizzle-orm";
import { db, prepared } from "@/db/client";
import { runs, workers } from "@/db/schema/runs";
import { log } from "@/server/foundations/log";
import { host } from "../host";
import { requeue } from "../store/claim";

/** A process that hasn't reported for this long is presumed dead. */
const PATIENCE_MS = 5000;

const report = prepared(
  "report-alive",
  "insert into workers (id, seen_at) values ($1, now()) on conflict (id) do update set seen_at = now()",
);

const ownedRuns = prepared<{ id: string; fence: number; due: boolean }>(
  "owned-runs",
  "select id, fence, due from runs where owner = $1 and status = 'running'",
);

/** Keeps what the database says about owners and what the processes are doing in step. */
export class Liveness {
  private lastReport = 0;
  /** Since when this process has reported without a gap. After an outage, the others get time to report too. */
  private steadySince = 0;
  /** A mismatch is acted on only when it is seen twice, since a commit may be on its way. */
  private suspects = new Set<string>();

  async report(): Promise<void> {
    await report(db(), [host().walkers.id]);
    const now = Date.now();
    if (now - this.lastReport > PATIENCE_MS / 2) this.steadySince = now;
    this.lastReport = now;
  }

  async takeOver(): Promise<void> {
    const now = Date.now();
    if (now - this.lastReport > PATIENCE_MS / 2 || now - this.steadySince < PATIENCE_MS / 2) return;
    await db()
      .delete(workers)
      .where(lt(workers.seenAt, sql`now() - ${PATIENCE_MS} * interval '1 millisecond'`));

    const orphans = await requeue(notInArray(runs.owner, db().select({ id: workers.id }).from(workers)));
    if (orphans.length === 0) return;
    log.info({ runs: orphans.length }, "took over the runs of a process that stopped");
    host().engine.start(orphans);
  }

  /** Queues the runs that this process owns and isn't walking, and drops the walks of runs that it has lost. */
  async reconcile(): Promise<void> {
    const { walkers, engine } = host();
    const walking = walkers.all().filter((walker) => walker.isStored);
    const owned = new Map((await ownedRuns(db(), [walkers.id])).map((run) => [run.id, run.fence]));
    for (const walker of walking) {
      if (owned.get(walker.owned.run.id) !== walker.owned.fence) walker.dismiss();
    }

    const idle = [...owned].filter(([id, fence]) => !walkers.has(id, fence));
    const dropped = idle.filter(([id, fence]) => this.suspects.has(`${id} ${fence}`)).map(([id]) => id);
    this.suspects = new Set(idle.map(([id, fence]) => `${id} ${fence}`));
    if (dropped.length > 0)
      engine.start(await requeue(and(eq(runs.owner, walkers.id), inArray(runs.id, dropped))));
  }

  /** Tells walkers of the waitpoints that other processes have completed. */
  async relay(): Promise<void> {
    const { walkers } = host();
    if (!walkers.all().some((walker) => walker.isWaiting)) return;
    for (const { id, due } of await ownedRuns(db(), [walkers.id])) {
      const walker = walkers.get(id);
      if (due && walker?.isWaiting) walker.look();
    }
  }

  /** At shutdown, so that no other process has to wait before it takes over. */
  async signOff(): Promise<void> {
    const { id } = host().walkers;
    await requeue(eq(runs.owner, id));
    await db().delete(workers).where(eq(workers.id, id));
  }
}
