import { and, lt, lte, sql } from "drizzle-orm";
import { db, transaction } from "@/db/client";
import { idAt } from "@/db/id";
import { cabinets } from "@/db/schema/cabinets";
import { runs } from "@/db/schema/runs";
import { lockCabinet, type Cabinet } from "@/server/cabinets/load";
import { DAY_MS } from "@/server/expressions/durations";
import { expireMessages } from "@/server/portals/expire";
import { deleteRuns } from "@/server/runs/delete";
import { planOf, plans } from "./plans";
import { changePlan } from "./set-plan";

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
  for (const { id, oldestRun, cutoff } of await cutoffs(now)) {
    const before = idAt(cutoff.getTime());
    if (oldestRun === null || oldestRun >= before) continue;
    await deleteRuns(id, and(lt(runs.id, before), lt(runs.endedAt, cutoff)), { oldest: oldestRun, signal });
  }
}

export async function expireMessageHistory(signal: AbortSignal, now = Date.now()): Promise<void> {
  for (const { id, cutoff } of await cutoffs(now)) await expireMessages({ cabinetId: id }, cutoff, signal);
}

/** Each cabinet whose history expires, and from when on it is kept. */
async function cutoffs(now: number) {
  const { id, plan, trialEndsAt, downgradedAt } = cabinets;
  const oldestRun = sql<string | null>`(select min(runs.id) from runs where runs.cabinet_id = cabinets.id)`;
  const rows = await db().select({ id, plan, trialEndsAt, downgradedAt, oldestRun }).from(cabinets);
  return rows.flatMap((cabinet) => {
    const days = historyDaysOf(cabinet, now);
    return days === null ? [] : { ...cabinet, cutoff: new Date(now - days * DAY_MS) };
  });
}

function historyDaysOf(
  cabinet: Pick<Cabinet, "plan" | "trialEndsAt" | "downgradedAt">,
  now: number,
): number | null {
  const plan = planOf(cabinet);
  const lostProAt = cabinet.trialEndsAt ?? cabinet.downgradedAt;
  const inGrace = lostProAt !== null && now - lostProAt.getTime() < DOWNGRADE_GRACE_DAYS * DAY_MS;
  return plan.name === "free" && inGrace ? plans.pro.historyDays : plan.historyDays;
}
