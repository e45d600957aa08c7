import { channel, subscribe } from "node:diagnostics_channel";
import type { EndStatus } from "../run";

interface End {
  status: EndStatus;
  /** Left out for a run that was cancelled. */
  createdAt?: number;
}

/** A channel is shared with Next's copy of this module, and costs nothing while nobody listens. */
const ends = channel("portico:run-ended");

export function reportEnd(end: End): void {
  ends.publish(end);
}

/** Hears of each run that this process ends. */
export function onRunEnd(listener: (end: End) => void): void {
  // Only `reportEnd` publishes on the channel.
  subscribe(ends.name, (message) => listener(message as End));
}
