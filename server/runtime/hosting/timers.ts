import { db, prepared, transaction } from "@/db/client";
import { Routine } from "@/server/foundations/routine";
import { cancelChildren } from "../end";
import { completeWaitpoints } from "../waitpoints";

const AT_ONCE = 200;

const soonest = prepared<{ id: string; runId: string; dueAt: Date }>(
  "soonest-waitpoints",
  `select id, run_id as "runId", due_at as "dueAt" from waitpoints
   where status = 'open' and due_at <= $1 order by due_at limit ${AT_ONCE}`,
);

/** Completes the waitpoints whose time has come. One timer serves them all, so a waiting run holds nothing. */
export class Timers {
  private readonly routine = new Routine("expiring waitpoints", 1000, () => this.expire());

  expect(dueAt: number): void {
    this.routine.runBy(dueAt);
  }

  stop(): Promise<void> {
    return this.routine.stop();
  }

  private async expire(): Promise<void> {
    const now = Date.now();
    const coming = await soonest(db(), [new Date(now + 1000)]);
    const due = coming.filter(({ dueAt }) => dueAt.getTime() <= now);
    const next = coming[due.length];
    if (next) this.expect(next.dueAt.getTime());
    if (due.length === 0) return;

    await transaction(async (tx) => {
      const ids = due.map(({ id }) => id);
      const runIds = due.map(({ runId }) => runId);
      await cancelChildren(tx, runIds, await completeWaitpoints(tx, ids, { outcome: "timeout" }));
    });
    if (due.length === AT_ONCE) this.expect(now);
  }
}
