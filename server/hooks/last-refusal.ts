import { eq } from "drizzle-orm";
import { db } from "@/db/client";
import { loggable } from "@/db/errors";
import { endpoints } from "@/db/schema/pipelines";
import { log } from "@/server/foundations/log";
import { rateLimit } from "@/server/foundations/rate-limit";
import { refusalStatus, type Refusal } from "@/server/foundations/refusal";

const MAX_MESSAGE_LENGTH = 500;

/** A flood of bad calls mustn't become a flood of writes. */
const writes = rateLimit("noted refusals", { burst: 10, perSecond: 0.2 });

/** Keeps the reason for the builder, who otherwise sees only that no run came. The caller doesn't wait for it. */
export function noteRefusal(token: string, { kind, message }: Refusal): void {
  if (writes.take(token) > 0) return;
  const lastRefusal = {
    at: new Date().toISOString(),
    status: refusalStatus[kind],
    message: message.slice(0, MAX_MESSAGE_LENGTH),
  };
  db()
    .update(endpoints)
    .set({ lastRefusal })
    .where(eq(endpoints.token, token))
    .catch((error: unknown) => log.warn(loggable(error), "a refused call wasn't noted"));
}
