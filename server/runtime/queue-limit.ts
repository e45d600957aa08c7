import { db, prepared } from "@/db/client";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { singleton } from "@/server/foundations/singleton";
import { cabinetsWithQueue } from "./store/claim";

const RETRY_AFTER_SECONDS = 5;

const full = singleton("full queues", () => ({ cabinets: new Set<string>() }));

const selectFull = prepared<{ id: string }>(
  "full-queues",
  `select id from unnest($1::text[]) as queues(id) where (
     select position from runs where status = 'queued' and cabinet_id = queues.id collate "C"
     order by position offset $2 limit 1
   ) is not null`,
);

/** Counting at each call would cost more than a run, so a queue can pass its limit by what comes between two looks. */
export async function findFullQueues(): Promise<void> {
  const queues = await cabinetsWithQueue();
  const found = queues.length > 0 ? await selectFull(db(), [queues, settings().maxQueued - 1]) : [];
  full.cabinets = new Set(found.map(({ id }) => id));
}

export function isQueueFull(cabinetId: string): boolean {
  return full.cabinets.has(cabinetId);
}

/** For a run whose sender can be told to come back. */
export function requireQueueRoom(cabinetId: string): void {
  if (!isQueueFull(cabinetId)) return;
  const most = settings().maxQueued.toLocaleString("en");
  throw new Refusal(
    "rate_limited",
    `This cabinet has ${most} runs queued (PORTICO_MAX_QUEUED). Send this again once some have finished.`,
    { code: "queue_full", retryAfterSeconds: RETRY_AFTER_SECONDS },
  );
}
