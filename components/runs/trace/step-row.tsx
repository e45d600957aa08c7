import { memo } from "react";
import { ContractIcon } from "@/components/canvas/icons";
import type { ShownStep } from "@/server/graph/trace/slice";
import { turnsOf } from "@/server/graph/trace/turns";
import { formatDuration } from "../format";
import { stateOf, Status } from "../status";
import classes from "./steps.module.css";

interface StepRowProps {
  step: ShownStep;
  title: string;
  icon: string;
  /** The milliseconds that the whole timeline stands for. */
  span: number;
  isCurrent: boolean;
  isTabStop: boolean;
}

export function indentOf({ place }: ShownStep) {
  return { paddingLeft: turnsOf(place).length * 20 };
}

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

/** Its list takes its clicks and keys, so choosing one of 2,000 steps draws only two rows again. */
export const StepRow = memo(function StepRow({
  step,
  title,
  icon,
  span,
  isCurrent,
  isTabStop,
}: StepRowProps) {
  const state = stateOf(step);
  const isOpen = state === "running" || state === "waiting" || state === "stopped";
  const bar = {
    left: `${(100 * step.at) / span}%`,
    width: isOpen ? undefined : `${(100 * step.ms) / span}%`,
  };
  return (
    <button
      type="button"
      className={classes.step}
      data-step={step.node}
      aria-current={isCurrent || undefined}
      tabIndex={isTabStop ? 0 : -1}
      ref={isCurrent ? reveal : undefined}
    >
      <span className={classes.name} style={indentOf(step)}>
        <Status state={state} iconOnly />
        <ContractIcon name={icon} size={14} />
        <span className={classes.title}>{title}</span>
        {step.follow && <span className={classes.follow}>→ {step.follow}</span>}
      </span>
      <span className={classes.track}>
        <span className={classes.bar} data-status={state} style={bar} />
      </span>
      <span className={classes.time}>{isOpen ? state : formatDuration(step.ms)}</span>
    </button>
  );
});
