import { eventType, Inngest } from "inngest";
import { z } from "zod";
import { log } from "@/server/foundations/log";

/** Events and step results hold ids and statuses only. Everything else stays in PostgreSQL. */
const runIds = z.object({ runId: z.string(), cabinetId: z.string() });

/** A run needs a function to follow it. */
export const runStarted = eventType("portico/run.started", { schema: runIds });

/** A run that a function is waiting for can go on, or has ended. */
export const runWoken = eventType("portico/run.woken", { schema: runIds });

/** It reads Inngest's own `INNGEST_*` settings. */
export function createClient(): Inngest {
  return new Inngest({ id: "portico", logger: log.child({ from: "inngest" }) });
}
