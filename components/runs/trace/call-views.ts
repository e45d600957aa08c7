import type { ComponentType } from "react";
import type { PipelineNode } from "@/server/graph/document";
import type { StepCall } from "@/server/graph/trace/step";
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
}

/** By node type. A type that isn't here shows each call's request and result as they are. */
export const callViews: Record<string, CallView> = {
  webhook_action: httpCallView,
};
