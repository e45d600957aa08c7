"use client";

import { PipelineCanvas } from "@/components/canvas/pipeline-canvas";
import type { References } from "@/server/graph/references";
import type { TraceProps } from "./model";
import { StepDetails } from "./step-details";
import { StepList } from "./step-list";
import classes from "./trace.module.css";
import { useTraceMarks } from "./use-trace-marks";

type TraceViewProps = TraceProps & { references: References; centresSelected?: boolean };

/** A trace on its canvas, with its steps and the focused one's details. It fills its parent, and stacks in a narrow one. */
export function TraceView({ references, centresSelected, ...props }: TraceViewProps) {
  const { document, contracts, trace, focus, onFocus } = props;
  return (
    <div className={classes.frame}>
      <div className={classes.trace}>
        <div className={classes.canvas}>
          <PipelineCanvas
            document={document}
            contracts={contracts}
            references={references}
            withoutMinimap
            centresSelected={centresSelected}
            selected={focus.node ? [focus.node] : []}
            onSelect={(ids) => ids.length > 0 && onFocus({ ...focus, node: ids.at(-1) })}
            {...useTraceMarks(trace)}
          />
        </div>
        <div className={classes.steps}>
          <StepList {...props} />
        </div>
        <div className={classes.details}>
          <StepDetails {...props} />
        </div>
      </div>
    </div>
  );
}
