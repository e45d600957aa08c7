import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { db } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { endpoints, pipelines, versions } from "@/db/schema/pipelines";
import { Refusal } from "@/server/foundations/refusal";
import { START_TYPE } from "@/server/graph/document";
import type { Receiver, ReceiverContext } from "@/server/receivers/context";
import { openReceiver } from "@/server/runtime/open-receiver";
import type { RunRequest } from "@/server/runtime/run";
import { openSecret } from "@/server/secrets/open";
import { currentEpoch } from "./epochs";

/** What a token leads to. All of it holds for as long as the cabinet's epoch stays the same. */
export interface Endpoint {
  cabinet: Pick<typeof cabinets.$inferSelect, "id" | "epoch" | "plan" | "trialEndsAt">;
  pipelineId: string;
  paused: boolean;
  /** Absent unless the published version has this receiver. */
  live?: LiveReceiver;
}

export interface LiveReceiver {
  versionId: string;
  entry: RunRequest["receiver"];
  receiver: Receiver;
  secret: ReceiverContext["secret"];
}

const cache = new LRUCache<string, Promise<Endpoint>>({ max: 10_000 });

export function unknownEndpoint(): Refusal {
  return new Refusal("not_found", "No receiver has this URL. Copy it again from the pipeline's Start.");
}

/** It may be out of date. Whoever acts on it checks its epoch, and calls `forgetEndpoint` on a mismatch. */
export async function cachedEndpoint(token: string): Promise<Endpoint> {
  // An unknown token gets no query of its own, and pushes no real one out of the cache.
  if (!cache.has(token) && (await currentEpoch(token)) === undefined) throw unknownEndpoint();

  let endpoint = cache.get(token);
  if (!endpoint) {
    cache.set(token, (endpoint = loadEndpoint(token)));
    endpoint.catch(() => cache.delete(token));
  }
  return endpoint;
}

/** Many calls find the same endpoint stale, and only the first of them drops it. */
export async function forgetEndpoint(token: string, stale: Endpoint): Promise<void> {
  const cached = cache.get(token);
  if ((await cached) === stale && cache.get(token) === cached) cache.delete(token);
}

async function loadEndpoint(token: string): Promise<Endpoint> {
  const { id, epoch, plan, trialEndsAt } = cabinets;
  const [row] = await db()
    .select({
      cabinet: { id, epoch, plan, trialEndsAt },
      endpoint: endpoints,
      paused: pipelines.paused,
      version: { id: versions.id, document: versions.document },
    })
    .from(endpoints)
    .innerJoin(cabinets, eq(cabinets.id, endpoints.cabinetId))
    .innerJoin(pipelines, eq(pipelines.id, endpoints.pipelineId))
    .leftJoin(versions, eq(versions.id, pipelines.publishedId))
    .where(eq(endpoints.token, token));
  if (!row) throw unknownEndpoint();

  const { cabinet, paused, version } = row;
  const { cabinetId, pipelineId, receiverId, kind, config } = row.endpoint;
  const nodeId = version?.document.nodes.find((node) => node.type === START_TYPE)?.id;
  if (!version || !nodeId || !kind) return { cabinet, pipelineId, paused };

  const live: LiveReceiver = {
    versionId: version.id,
    entry: { id: receiverId, kind },
    receiver: openReceiver({ kind, config: config ?? {} }),
    secret: secretsOf({ cabinetId, pipelineId, versionId: version.id, nodeId }, receiverId),
  };
  return { cabinet, pipelineId, paused, live };
}

type Start = Record<"cabinetId" | "pipelineId" | "versionId" | "nodeId", string>;

/** Each is read when a call first needs it. That is after the epoch was read, so it is never the older of the two. */
function secretsOf(start: Start, receiverId: string): ReceiverContext["secret"] {
  const opened = new Map<string, Promise<string | undefined>>();
  return ({ path }) => {
    let secret = opened.get(path);
    if (!secret) {
      opened.set(path, (secret = openSecret({ ...start, path: `receivers/${receiverId}/${path}` })));
      secret.catch(() => opened.delete(path));
    }
    return secret;
  };
}
