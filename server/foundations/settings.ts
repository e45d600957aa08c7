import { isIPv6 } from "node:net";
import { resolve } from "node:path";
import { z } from "zod";
import { Refusal } from "./refusal";
import { singleton } from "./singleton";

const port = z.coerce.number("use a number from 1 to 65535").int().min(1).max(65535);
const key = z.string().trim().min(32, "use at least 32 random characters, as from `openssl rand -hex 32`");

const schema = z.object({
  PORT: port.default(3000),
  PORTICO_HOST: z.string().default("127.0.0.1"),
  PORTICO_URL: z
    .url({ protocol: /^https?$/, error: "use an address such as https://portico.example.com" })
    .optional(),
  PORTICO_DATA_DIR: z.string().default(".portico"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "use the form postgres://user:password@host:5432/database")
    .optional(),
  PORTICO_KEY: key.optional(),
  PORTICO_NEW_KEY: key.optional(),
  PORTICO_METRICS_PORT: port.optional(),
  PORTICO_METRICS_HOST: z.string().default("127.0.0.1"),
  PORTICO_LOG_LEVEL: z.enum(["trace", "debug", "info", "warn", "error", "silent"]).optional(),
  PORTICO_EDITION: z.enum(["cloud", "open"]).default("cloud"),
  PORTICO_SIGN_UP: z.enum(["open", "invited"]).default("open"),
  PORTICO_HISTORY_DAYS: z.coerce.number().min(0).default(0),
  PORTICO_ENGINE: z.enum(["embedded", "inngest"]).default("embedded"),
  PORTICO_INNGEST_CONCURRENCY: z.coerce.number("use a whole number, 1 or more").int().min(1).default(100),
  PORTICO_ALLOW_HOSTS: z.string().default(""),
  PORTICO_RUNS_PER_SECOND: z.coerce.number("use a number, or 0 for no limit").min(0).default(200),
  PORTICO_MAX_QUEUED: z.coerce.number("use a whole number, 1 or more").int().min(1).default(20_000),
  PORTICO_MAX_CHILD_RUNS: z.coerce.number("use a whole number, 1 or more").int().min(1).default(100_000),
  PORTICO_TELEGRAM_URL: z.url({ protocol: /^https?$/ }).default("https://api.telegram.org"),
  PORTICO_MESSENGER_URL: z.url({ protocol: /^https?$/ }).default("https://graph.facebook.com"),
  PORTICO_MESSENGER_VERSION: z
    .string()
    .regex(/^v\d+\.\d+$/, "use the form v24.0")
    .default("v24.0"),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: "use the form smtps://user:password@host:465" }).optional(),
  SMTP_FROM: z.string().optional(),
  AUTH_GITHUB_ID: z.string().optional(),
  AUTH_GITHUB_SECRET: z.string().optional(),
  AUTH_GITHUB_URL: z.url({ protocol: /^https?$/ }).optional(),
  AUTH_GOOGLE_ID: z.string().optional(),
  AUTH_GOOGLE_SECRET: z.string().optional(),
  STRIPE_SECRET_KEY: z.string().optional(),
  STRIPE_WEBHOOK_SECRET: z.string().optional(),
  STRIPE_PRICE_ID: z.string().optional(),
  PORTICO_STRIPE_URL: z.url({ protocol: /^https?$/ }).default("https://api.stripe.com"),
});

export const settingNames = Object.keys(schema.shape);

/** The message never quotes a value, since some are secret. */
function parseEnvironment() {
  const given = Object.entries(process.env).filter(([, value]) => value !== "");
  const parsed = schema.safeParse(Object.fromEntries(given), {
    error: (issue) => (issue.code === "invalid_value" ? `use one of ${issue.values.join(", ")}` : undefined),
  });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(
    (issue) => `${issue.path.join(".")} is not valid: ${issue.message}.`,
  );
  throw new Refusal("invalid", faults.join(" "));
}

function localUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return isIPv6(host) ? `http://[${host}]:${port}` : `http://${host}:${port}`;
}

function withoutEndSlash(url: string): string {
  return url.replace(/\/+$/, "");
}

function read() {
  const env = parseEnvironment();
  return {
    port: env.PORT,
    host: env.PORTICO_HOST,
    /** With no slash at the end. */
    url: withoutEndSlash(env.PORTICO_URL ?? localUrl(env.PORTICO_HOST, env.PORT)),
    dataDir: resolve(env.PORTICO_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    key: env.PORTICO_KEY,
    newKey: env.PORTICO_NEW_KEY,
    metrics: { port: env.PORTICO_METRICS_PORT, host: env.PORTICO_METRICS_HOST },
    edition: env.PORTICO_EDITION,
    signUp: env.PORTICO_SIGN_UP,
    /** How long the open edition keeps runs; null is for ever. */
    historyDays: env.PORTICO_HISTORY_DAYS || null,
    engine: env.PORTICO_ENGINE,
    inngestConcurrency: env.PORTICO_INNGEST_CONCURRENCY,
    allowHosts: env.PORTICO_ALLOW_HOSTS.split(",")
      .map((host) => host.trim().toLowerCase())
      .filter(Boolean),
    runsPerSecond: env.PORTICO_RUNS_PER_SECOND,
    maxQueued: env.PORTICO_MAX_QUEUED,
    maxChildRuns: env.PORTICO_MAX_CHILD_RUNS,
    telegramUrl: withoutEndSlash(env.PORTICO_TELEGRAM_URL),
    messenger: { url: withoutEndSlash(env.PORTICO_MESSENGER_URL), version: env.PORTICO_MESSENGER_VERSION },
    smtp: { url: env.SMTP_URL, from: env.SMTP_FROM },
    github: { clientId: env.AUTH_GITHUB_ID, clientSecret: env.AUTH_GITHUB_SECRET, url: env.AUTH_GITHUB_URL },
    google: { clientId: env.AUTH_GOOGLE_ID, clientSecret: env.AUTH_GOOGLE_SECRET },
    stripe: {
      secretKey: env.STRIPE_SECRET_KEY,
      webhookSecret: env.STRIPE_WEBHOOK_SECRET,
      priceId: env.STRIPE_PRICE_ID,
      url: env.PORTICO_STRIPE_URL,
    },
  };
}

export type Settings = ReturnType<typeof read>;

const state = singleton<{ current?: Settings }>("settings", () => ({}));

/** Reads the environment, and refuses a bad setting. */
export function loadSettings(): Settings {
  return (state.current = read());
}

export function settings(): Settings {
  return state.current ?? loadSettings();
}
