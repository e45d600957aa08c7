import type { ReactNode } from "react";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import type { Value, ValueObject } from "@/server/expressions/value";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import type { ShownStep, TraceSlice } from "@/server/graph/trace/slice";
import type { Turns } from "@/server/graph/trace/turns";

/** What a person is looking at. */
export interface Focus {
  node?: string;
  turns: Turns;
}

/** All that the parts of a trace view read. It is plain data, so the trace needn't be a stored one. */
export interface TraceProps {
  document: PipelineDocument;
  contracts: Contracts;
  /** `sliceTrace(steps, focus.turns)`. */
  trace: TraceSlice;
  /** The run's input. Undefined while it is on its way. */
  input: ValueObject | undefined;
  /** What the run answered its caller. */
  answer?: Value;
  focus: Focus;
  onFocus(focus: Focus): void;
  /** What can be done about a step, shown in its details. */
  actionsFor?(step: ShownStep): ReactNode;
}

export function titleOfNode({ document, contracts }: Pick<TraceProps, "document" | "contracts">, id: string) {
  const node = document.nodes.find((each) => each.id === id);
  return node ? titleOf(contracts, node) : id;
}

/** Until a person chooses a step, the one that failed or waits is shown. */
export function openedAt(focus: Focus, trace: TraceSlice, otherwise: ShownStep | undefined): Focus {
  return { ...focus, node: focus.node ?? trace.culprit?.node ?? otherwise?.node };
}
