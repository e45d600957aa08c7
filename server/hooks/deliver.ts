import { planOf } from "@/server/billing/plans";
import { Refusal } from "@/server/foundations/refusal";
import type { Delivery, Inbound, Receiver, ReceiverContext, Reception } from "@/server/receivers/context";
import { acceptRun, type Accepted } from "@/server/runtime/accept";
import { requestOf } from "@/server/runtime/open-receiver";
import { requireQueueRoom } from "@/server/runtime/queue-limit";
import {
  cachedEndpoint,
  forgetEndpoint,
  unknownEndpoint,
  type Endpoint,
  type LiveReceiver,
} from "./endpoint";
import { currentEpoch } from "./epochs";
import { startOrHold } from "./hold";
import { checkRunRate } from "./run-rate";

/** Makes deliveries of whatever arrived. It is called again if the endpoint turns out to have changed. */
export type Read = (receiver: Receiver, context: ReceiverContext) => Reception | Promise<Reception>;

export interface Delivered {
  reception: Reception;
  /** One for each delivery, committed. None when they are held. */
  runs: Accepted[];
}

interface Call {
  read: Read;
  /** Against the cabinet's rate. */
  counted: boolean;
}

const MAX_RELOADS = 10;

/**
 * Starts the runs for what arrived at an endpoint, by HTTP or in any other way, or throws a Refusal.
 * It works from the cache, and its result stands only once the database has confirmed the epoch.
 */
export async function deliver(token: string, read: Read): Promise<Delivered> {
  const call = { read, counted: false };
  for (let reloads = 0; reloads < MAX_RELOADS; reloads++) {
    const endpoint = await cachedEndpoint(token);
    try {
      const delivered = await attempt(token, endpoint, call);
      // Accepting a run has confirmed it already.
      if (delivered && (delivered.runs.length > 0 || (await isCurrent(token, endpoint)))) return delivered;
    } catch (error) {
      const dependsOnCache = error instanceof Refusal && error.kind !== "rate_limited";
      if (!dependsOnCache || (await isCurrent(token, endpoint))) throw error;
    }
    await forgetEndpoint(token, endpoint);
  }
  throw new Refusal("unavailable", "The pipeline is being changed right now. Send this again.");
}

/** Reads a call to a receiver's URL. */
export function readCall(inbound: Inbound): Read {
  return (receiver, context) => {
    if (!receiver.receive) throw unknownEndpoint();
    return receiver.receive(inbound, context);
  };
}

async function isCurrent(token: string, endpoint: Endpoint): Promise<boolean> {
  return (await currentEpoch(token)) === endpoint.cabinet.epoch;
}

/** Gives undefined when the endpoint is stale. */
async function attempt(token: string, endpoint: Endpoint, call: Call): Promise<Delivered | undefined> {
  const { live } = endpoint;
  if (!live) {
    throw new Refusal("not_found", "This receiver isn't published. Publish the pipeline, and call again.", {
      code: "not_published",
    });
  }

  const reception = await call.read(live.receiver, { now: Date.now(), token, secret: live.secret });
  const deliveries = "delivery" in reception ? [reception.delivery] : reception.deliveries;
  if (deliveries.length === 0) return { reception, runs: [] };

  const start = () => startRuns(endpoint, live, deliveries, call);
  const runs = await ("hold" in reception ? startOrHold(token, endpoint, deliveries, start) : start());
  return runs && { reception, runs };
}

async function startRuns(
  { cabinet, pipelineId, paused }: Endpoint,
  live: LiveReceiver,
  deliveries: Delivery[],
  call: Call,
): Promise<Accepted[] | undefined> {
  if (paused) {
    throw new Refusal("unavailable", "This pipeline is paused. Call again once it is resumed.", {
      code: "paused",
    });
  }

  // Only now, so that calls with a bad signature can't use up the real sender's allowance.
  requireQueueRoom(cabinet.id);
  if (!call.counted) checkRunRate(cabinet.id);
  call.counted = true;
  const gate = { epoch: cabinet.epoch, allowance: planOf(cabinet).runsPerMonth };
  const runs: Accepted[] = [];
  for (const delivery of deliveries) {
    const request = requestOf(pipelineId, live.entry, delivery);
    const run = await acceptRun(
      { cabinetId: cabinet.id, versionId: live.versionId, mode: "real", trigger: "receiver", ...request },
      gate,
    );
    if (run.stale) return undefined;
    runs.push(run);
  }
  return runs;
}
