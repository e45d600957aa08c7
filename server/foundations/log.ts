import { pino, stdTimeFunctions } from "pino";
import { singleton } from "./singleton";

/** A line may hold ids, counts and `loggable` errors: never a secret, a path, a query string or a user's data. */
export const log = singleton("log", () =>
  pino({
    level: process.env.PORTICO_LOG_LEVEL || "info",
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  }),
);
