import type { Server } from "node:http";
import { stripVTControlCharacters } from "node:util";
import { sql } from "drizzle-orm";
import { db } from "@/db/client";
import { loggable } from "@/db/errors";
import { log } from "@/server/foundations/log";
import { Routine } from "@/server/foundations/routine";
import { onAnswer } from "./answers";

export function logRequests(server: Server): void {
  if (!log.isLevelEnabled("debug")) return;
  onAnswer(server, ({ surface, status, seconds }) =>
    log.debug({ surface, status, ms: Math.round(seconds * 1000) }, "a request was answered"),
  );
}

/** Everything fails during an outage, and says so only at debug level. This says it once, and says when it is over. */
export function logOutages(): Routine {
  let isAway = false;
  return new Routine("watching the database", 2000, async () => {
    try {
      await db().execute(sql`select 1`);
      if (isAway) log.info("the database is back");
      isAway = false;
    } catch (error) {
      if (!isAway) log.error({ reason: loggable(error).reason }, "the database can't be reached");
      isAway = true;
    }
  });
}

/** Next and some libraries print whole errors and requests' paths. Only the error's safe part, or else the opening words, are kept. */
export function captureConsole(): void {
  for (const [method, level] of [
    ["error", "error"],
    ["warn", "warn"],
    ["log", "debug"],
  ] as const) {
    console[method] = (...printed: unknown[]) => {
      const error = printed.find((part) => part instanceof Error);
      const text = stripVTControlCharacters(printed.filter((part) => typeof part === "string").join(" "));
      const fields = error ? loggable(error) : { reason: text.split(/[\n/?]/, 1)[0] };
      // The error page shows Next's digest of the error, for the visitor to quote.
      const reference = error && "digest" in error ? error.digest : undefined;
      log[level]({ reference, ...fields }, "a page or a library printed this");
    };
  }
}
