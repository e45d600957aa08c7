import { loggable } from "@/db/errors";
import { newId } from "@/db/id";
import { stringifyJson } from "@/server/expressions/json";
import { log } from "@/server/foundations/log";
import { Refusal, refusalStatus, type RefusalKind } from "@/server/foundations/refusal";
import type { Problem } from "@/server/graph/problem";
import { refusalIfOutage } from "@/server/runtime/accept";

/** What a caller is told about an error. */
export interface Failure {
  status: number;
  kind: RefusalKind | "internal";
  code: string;
  message: string;
  problems?: Problem[];
  /** Says when to try again, where waiting helps. */
  headers?: Record<string, string>;
}

/** A refusal or an outage is passed on. Anything else is logged, and the caller gets only a reference to the log line. */
export function failureOf(thrown: unknown, where: string): Failure {
  const error = refusalIfOutage(thrown);
  if (error instanceof Refusal) {
    const { kind, code, message, problems } = error;
    return { status: refusalStatus[kind], kind, code, message, problems, headers: headersOf(error) };
  }
  const reference = newId();
  log.error({ reference, where, ...loggable(error) }, "a request failed");
  return {
    status: 500,
    kind: "internal",
    code: "internal",
    message: `Something went wrong on our side. Try again; if it repeats, give the operator the reference ${reference}.`,
  };
}

function headersOf({ kind, code, retryAfterSeconds = 1 }: Refusal): Failure["headers"] {
  // Nobody knows when a paused pipeline will be resumed.
  const passes = kind === "rate_limited" || (kind === "unavailable" && code !== "paused");
  return passes ? { "retry-after": String(retryAfterSeconds) } : undefined;
}

export function jsonResponse(body: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(stringifyJson(body), {
    status,
    headers: { "content-type": "application/json; charset=utf-8", "cache-control": "no-store", ...headers },
  });
}

export function errorResponse(error: unknown, where: string): Response {
  const { status, code, message, problems, headers: given } = failureOf(error, where);
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : given;
  return jsonResponse({ error: { code, message, problems } }, status, headers);
}
