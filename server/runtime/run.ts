import type { ValueObject } from "@/server/expressions/value";
import type { Handled } from "@/server/nodes/context";

export const runStatuses = ["queued", "running", "waiting", "succeeded", "failed", "cancelled"] as const;
export type RunStatus = (typeof runStatuses)[number];
export type EndStatus = Extract<RunStatus, "succeeded" | "failed" | "cancelled">;

export const runModes = ["real", "simulation"] as const;
export type RunMode = (typeof runModes)[number];

/** Who started a run: one of its receivers, or a person trying it or replaying another run. */
export const triggers = ["receiver", "test", "replay"] as const;
export type Trigger = (typeof triggers)[number];

export interface RunError {
  code: string;
  /** It names the node, and the branch or item where there is one. */
  message: string;
  node?: string;
}

export interface RunOptions {
  /** Whose conversation this is. It is unique in the cabinet, and is passed on to the runs that this one starts. */
  conversation?: string;
  /** The run that this one replays. A simulation takes its recorded answers. */
  replayOf?: string;
  /** A simulation skips the model calls that it has no recorded answer for. */
  skipModels?: boolean;
  /** The pipelines of the runs that led here, first to last. */
  chain?: string[];
  /** The first of those runs, and how many it had led to with this one. */
  family?: { root: string; size: number };
  /** Facts for nodes that are not keys, such as where the customer's answer goes. */
  facts?: ValueObject;
  /** The messages that a `reply` can answer, innermost last. */
  messages?: Handled[];
}

/** What is needed to start a run. */
export interface RunRequest {
  cabinetId: string;
  pipelineId: string;
  versionId: string;
  mode: RunMode;
  trigger: Trigger;
  receiver: { id: string; kind: string };
  /** The receiver's own keys, without `input.`. The runtime adds `entry_kind`, `receiver` and `time`. */
  input: ValueObject;
  /** The sender's id for this event. A second one with the same id, at the same receiver, starts no run. */
  deliveryId?: string;
  options?: RunOptions;
}

/** The part of a run that never changes. */
export interface Run extends Omit<RunRequest, "deliveryId" | "options"> {
  id: string;
  createdAt: number;
  options: RunOptions;
  parentId?: string;
  waitpointId?: string;
}

export interface RunRef {
  id: string;
  cabinetId: string;
}

export function hasEnded(status: RunStatus): status is EndStatus {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}
