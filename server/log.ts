import { pino } from "pino";
import { singleton } from "./singleton";

export const log = singleton("log", () => pino({ level: process.env.PORTICO_LOG_LEVEL ?? "info" }));
