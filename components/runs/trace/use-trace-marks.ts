import { useMemo } from "react";
import type { CardMark, EdgeMark } from "@/components/canvas/model";
import { formatCount, formatNumber } from "@/server/graph/amounts";
import type { Link } from "@/server/graph/document";
import type { ShownStep, TraceSlice } from "@/server/graph/trace/slice";
import { formatDuration } from "../format";
import { stateOf } from "../status";

/** The props that light a trace up on a `PipelineCanvas`. */
export function useTraceMarks(trace: TraceSlice | undefined) {
  return useMemo(() => {
    if (!trace) return {};
    const steps = new Map(trace.steps.map((step) => [step.node, step]));
    return {
      markNode: (id: string) => markOf(steps.get(id)),
      markLink: ({ from, to }: Link): EdgeMark => (steps.has(from) && steps.has(to) ? "lit" : "unreached"),
    };
  }, [trace]);
}

function markOf(step: ShownStep | undefined): CardMark {
  return step ? { state: stateOf(step), badge: badgeOf(step) } : { state: "unreached" };
}

function badgeOf({ loop, times, status, ms }: ShownStep): string | undefined {
  if (loop) return formatCount(loop.count, "turn");
  if (status !== "succeeded") return undefined;
  return times > 1 ? `×${formatNumber(times)}` : formatDuration(ms);
}
