import { and, eq, sql } from "drizzle-orm";
import { db, prepared, transaction, type Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { messages } from "@/db/schema/portals";
import { planOf } from "@/server/billing/plans";
import { startChild } from "@/server/runtime/child";
import { PLAN_COLUMNS, type PlanRow } from "./gate";
import { lockMailbox, MAILBOX_SIZE, markDelivered, oldestWaiting, pickedUp, routedFor } from "./mailbox";
import { laneOf, runFor } from "./message";

const AT_ONCE = 200;

const findBacklogs = prepared<PlanRow & { id: string }>(
  "find-backlogs",
  `select mirrors.id, ${PLAN_COLUMNS}
   from mirrors join pipelines on pipelines.id = pipeline_id join cabinets on cabinets.id = mirrors.cabinet_id
   where receiver_id is not null and waiting > 0 and not paused and exists (
     select from messages where mirror_id = mirrors.id and status = 'waiting' and kind in ('send', 'ask')
   )`,
);

/** Starts the runs for messages that came while their receiver was paused, unpublished or without PRO. */
export async function startBacklogs(): Promise<void> {
  for (const backlog of await findBacklogs(db())) {
    if (planOf(backlog).pro) await transaction((tx) => startWaiting(tx, backlog.id));
  }
}

/** Starts a run for each of a mailbox's oldest messages, or for all of one conversation's, if a receiver listens. */
export async function startWaiting(tx: Transaction, mirrorId: string, conversation?: string): Promise<void> {
  const mirror = await lockMailbox(tx, mirrorId);
  if (!mirror?.live || !mirror.receiverId) return;
  const { cabinetId, pipelineId, receiverId, live } = mirror;
  const [pipeline] = await tx
    .select({ versionId: pipelines.publishedId })
    .from(pipelines)
    .where(and(eq(pipelines.id, pipelineId), sql`not paused`));
  if (!pipeline?.versionId) return;

  const door = { pipelineId, versionId: pipeline.versionId, receiverId, port: live.name };
  const lane = conversation === undefined ? undefined : eq(messages.lane, laneOf(conversation));
  const which = and(routedFor(live.dataType), lane);
  for (const message of await oldestWaiting(tx, mirror, which, lane ? MAILBOX_SIZE : AT_ONCE)) {
    // Its wait has broken the chain of runs that led here, so a new one begins.
    const sender = { id: message.fromRunId, cabinetId, pipelineId, mode: "real", options: {} } as const;
    const { id } = await startChild(tx, sender, runFor(door, pickedUp(message)));
    await markDelivered(tx, mirror, [message], id);
  }
}
