import type { IncomingMessage } from "node:http";
import { LRUCache } from "lru-cache";
import { clientOf, THIS_MACHINE } from "@/server/access/visitor";
import { rateLimit } from "@/server/foundations/rate-limit";
import { Refusal, type RefusalKind } from "@/server/foundations/refusal";
import { noteRefusal } from "./last-refusal";

const refusals = rateLimit("refused calls", { burst: 100, perSecond: 2 });

/** The faults that are the caller's own. A paused pipeline or an outage counts against nobody. */
const callersFaults = new Set<RefusalKind>([
  "unauthenticated",
  "forbidden",
  "malformed",
  "invalid",
  "too_large",
]);

/** It is nearly always empty, and then a good call pays nothing for it. */
const shutOut = new LRUCache<string, true>({ max: 10_000, ttl: 1000, ttlAutopurge: true });

function clientOfCall({ socket, headers }: IncomingMessage): string {
  return clientOf(socket.remoteAddress, headers["x-forwarded-for"]);
}

function tooMany(): Refusal {
  return new Refusal(
    "rate_limited",
    "Too many calls from this address were refused. Check the URL, the signature and the body, and slow down.",
    { retryAfterSeconds: 1 },
  );
}

/** Call it before the body is read, which is what a flood costs. */
export function refuseIfShutOut(token: string, request: IncomingMessage): void {
  if (shutOut.size > 0 && shutOut.has(`${clientOfCall(request)} ${token}`)) throw tooMany();
}

/**
 * Counts a refused call, and gives the error to answer it with. Senders such as GitHub call many cabinets from
 * one address, so a client is shut out of one URL only, and its calls to unknown URLs are counted apart.
 */
export function countRefused(token: string, request: IncomingMessage, error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  if (callersFaults.has(error.kind)) noteRefusal(token, error);
  const isUnknown = error.kind === "not_found";
  const client = clientOfCall(request);
  // Behind a proxy that doesn't forward addresses, this is every caller.
  if (client === THIS_MACHINE || !(isUnknown || callersFaults.has(error.kind))) return error;

  const key = isUnknown ? client : `${client} ${token}`;
  if (refusals.take(key) === 0) return error;
  shutOut.set(`${client} ${token}`, true);
  return tooMany();
}
