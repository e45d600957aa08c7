import { resolve } from "node:path";
import { z } from "zod";

const schema = z.object({
  PORT: z.coerce.number().int().min(1).max(65535).default(3000),
  PORTICO_HOST: z.string().default("127.0.0.1"),
  PORTICO_URL: z.url({ protocol: /^https?$/ }).optional(),
  PORTICO_DATA_DIR: z.string().default(".portico"),
  DATABASE_URL: z.string().optional(),
  PORTICO_EDITION: z.enum(["cloud", "open"]).default("cloud"),
  PORTICO_HISTORY_DAYS: z.coerce.number().int().min(0).default(0),
  PORTICO_ENGINE: z.enum(["embedded", "inngest"]).default("embedded"),
  PORTICO_ALLOW_HOSTS: z.string().default(""),
  PORTICO_RUNS_PER_SECOND: z.coerce.number().min(0).default(200),
});

function read() {
  const given = Object.entries(process.env).filter(([, value]) => value !== "");
  const env = schema.parse(Object.fromEntries(given));
  return {
    port: env.PORT,
    host: env.PORTICO_HOST,
    /** With no slash at the end. */
    url: (env.PORTICO_URL ?? `http://${env.PORTICO_HOST}:${env.PORT}`).replace(/\/+$/, ""),
    dataDir: resolve(env.PORTICO_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    edition: env.PORTICO_EDITION,
    /** How long the open edition keeps runs; null is for ever. */
    historyDays: env.PORTICO_HISTORY_DAYS || null,
    engine: env.PORTICO_ENGINE,
    allowHosts: env.PORTICO_ALLOW_HOSTS.split(",")
      .map((host) => host.trim().toLowerCase())
      .filter(Boolean),
    runsPerSecond: env.PORTICO_RUNS_PER_SECOND,
  };
}

export type Settings = ReturnType<typeof read>;

let cached: Settings | undefined;

export function settings(): Settings {
  return (cached ??= read());
}
