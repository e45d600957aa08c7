import type { ComponentType } from "react";
import type { PipelineNode } from "@/server/graph/document";
import type { StepCall } from "@/server/graph/trace/step";
import { agentCallView } from "./agent-call-view";
import { channelCallView } from "./channel-call-view";
import { httpCallView } from "./http-call-view";

export interface CallViewProps {
  call: StepCall;
  node: PipelineNode;
}

export interface CallView {
  /** In place of the call's name. */
  titleOf?(call: StepCall): string | undefined;
  /** In place of `PlainCall`. The state, time, tokens, source and attempts are shown around it. */
  Body?: ComponentType<CallViewProps>;
  /** A step shows its last call opened, unless that is a minor one. */
  isMinor?(call: StepCall): boolean;
}

/** By node type. A type that isn't here shows each call's request and result as they are. */
export const callViews: Record<string, CallView> = {
  agent: agentCallView,
  channel: channelCallView,
  respond: channelCallView,
  webhook_action: httpCallView,
};

export function lastMajorCall(node: PipelineNode, calls: StepCall[]): StepCall | undefined {
  return calls.findLast((call) => !callViews[node.type]?.isMinor?.(call));
}
