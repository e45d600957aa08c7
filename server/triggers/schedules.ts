import { Cron } from "croner";
import { and, asc, eq, lte } from "drizzle-orm";
import { db, type Transaction } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { pipelines } from "@/db/schema/pipelines";
import { schedules } from "@/db/schema/schedules";
import { planOf } from "@/server/billing/plans";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import type { PipelineDocument } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";
import { DEFAULT_TIMEZONE } from "@/server/receivers/schedule";
import { acceptRun } from "@/server/runtime/accept";
import type { PipelineRef } from "@/server/secrets/place";

type Schedule = typeof schedules.$inferSelect;

function nextTime({ cron, timezone }: Pick<Schedule, "cron" | "timezone">): Date | null {
  return new Cron(cron, { timezone }).nextRun();
}

/** Makes these the pipeline's schedules. One that hasn't changed keeps its time, even if that has just come. */
export async function planSchedules(
  tx: Transaction,
  pipeline: PipelineRef,
  document: PipelineDocument,
): Promise<void> {
  const before = await tx.delete(schedules).where(eq(schedules.pipelineId, pipeline.id)).returning();
  for (const { id, kind, config } of receiversOf(document)) {
    if (kind !== "schedule") continue;
    const when = { cron: String(config?.cron), timezone: String(config?.timezone ?? DEFAULT_TIMEZONE) };
    const kept = before.find(
      (old) => old.receiverId === id && old.cron === when.cron && old.timezone === when.timezone,
    );
    const dueAt = kept?.dueAt ?? nextTime(when);
    const place = { cabinetId: pipeline.cabinetId, pipelineId: pipeline.id, receiverId: id };
    if (dueAt) await tx.insert(schedules).values({ ...place, ...when, dueAt });
  }
}

/** Times that passed while no process ran give one run between them. Any number of processes may call this. */
export async function startDueSchedules(): Promise<void> {
  const due = await db()
    .select({
      schedule: schedules,
      cabinet: cabinets,
      versionId: pipelines.publishedId,
      paused: pipelines.paused,
    })
    .from(schedules)
    .innerJoin(pipelines, eq(pipelines.id, schedules.pipelineId))
    .innerJoin(cabinets, eq(cabinets.id, schedules.cabinetId))
    .where(lte(schedules.dueAt, new Date()))
    .orderBy(asc(schedules.dueAt))
    .limit(500);

  await Promise.all(
    due.map(async ({ schedule, cabinet, versionId, paused }) => {
      const isStale = versionId && !paused && !(await startRun(schedule, versionId, cabinet));
      if (!isStale) await moveOn(schedule);
    }),
  );
}

/** False if the pipeline has changed meanwhile. The time is the delivery's id, so it starts one run however often it is tried. */
async function startRun(
  schedule: Schedule,
  versionId: string,
  cabinet: typeof cabinets.$inferSelect,
): Promise<boolean> {
  const { cabinetId, pipelineId, receiverId } = schedule;
  const scheduled = schedule.dueAt.toISOString();
  try {
    const accepted = await acceptRun(
      {
        cabinetId,
        pipelineId,
        versionId,
        mode: "real",
        trigger: "receiver",
        receiver: { id: receiverId, kind: "schedule" },
        input: { scheduled },
        deliveryId: scheduled,
      },
      { epoch: cabinet.epoch, allowance: planOf(cabinet).runsPerMonth },
    );
    return !accepted.stale;
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind !== "plan") throw error;
    log.info({ pipeline: pipelineId }, "a scheduled run was left out, since its cabinet has used its runs");
    return true;
  }
}

async function moveOn(schedule: Schedule): Promise<void> {
  const { pipelineId, receiverId, dueAt } = schedules;
  const unchanged = and(
    eq(pipelineId, schedule.pipelineId),
    eq(receiverId, schedule.receiverId),
    eq(dueAt, schedule.dueAt),
  );
  const next = nextTime(schedule);
  if (next) await db().update(schedules).set({ dueAt: next }).where(unchanged);
  else await db().delete(schedules).where(unchanged);
}
