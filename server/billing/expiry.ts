import { and, eq, inArray, lt, lte } from "drizzle-orm";
import { db, transaction } from "@/db/client";
import { idAt } from "@/db/id";
import { cabinets } from "@/db/schema/cabinets";
import { runs } from "@/db/schema/runs";
import { lockCabinet, type Cabinet } from "@/server/cabinets/load";
import { expireMessages } from "@/server/portals/expire";
import { planOf, plans } from "./plans";
import { changePlan } from "./set-plan";

const DAY_MS = 86_400_000;
const RUNS_AT_ONCE = 500;

/** A lapsed card shouldn't cost twelve weeks of history before anyone has noticed. */
const DOWNGRADE_GRACE_DAYS = 7;

/** A trial ends by the clock alone. This tells the audit log, and the processes that have cached the plan. */
export async function endLapsedTrials(): Promise<void> {
  const lapsed = await db()
    .select({ id: cabinets.id })
    .from(cabinets)
    .where(lte(cabinets.trialEndsAt, new Date()));
  for (const { id } of lapsed) {
    await transaction(async (tx) => {
      const cabinet = await lockCabinet(tx, id);
      await changePlan(tx, cabinet, cabinet.plan, "Portico");
    });
  }
}

/** Deletes the runs that ended longer ago than their cabinet's plan keeps them, with their traces. */
export async function expireHistory(signal: AbortSignal, now = Date.now()): Promise<void> {
  for (const cabinet of await db().select().from(cabinets)) {
    const days = historyDaysOf(cabinet, now);
    if (signal.aborted) return;
    if (days === null) continue;

    const cutoff = new Date(now - days * DAY_MS);
    const inCabinet = eq(runs.cabinetId, cabinet.id);
    const batch = db()
      .select({ id: runs.id })
      .from(runs)
      .where(and(inCabinet, lt(runs.id, idAt(cutoff.getTime())), lt(runs.endedAt, cutoff)))
      .limit(RUNS_AT_ONCE)
      .for("update", { skipLocked: true });
    while (!signal.aborted) {
      const { rowCount } = await db()
        .delete(runs)
        .where(and(inCabinet, inArray(runs.id, batch)));
      if (rowCount !== RUNS_AT_ONCE) break;
    }
    await expireMessages(cabinet.id, cutoff, signal);
  }
}

function historyDaysOf(cabinet: Cabinet, now: number): number | null {
  const plan = planOf(cabinet);
  const lostProAt = cabinet.trialEndsAt ?? cabinet.downgradedAt;
  const inGrace = lostProAt !== null && now - lostProAt.getTime() < DOWNGRADE_GRACE_DAYS * DAY_MS;
  return plan.name === "free" && inGrace ? plans.pro.historyDays : plan.historyDays;
}
