import {
  IconCircleCheckFilled,
  IconCircleDashed,
  IconCircleOff,
  IconCircleXFilled,
  IconHourglass,
  IconLoader2,
  IconPlayerSkipForward,
  IconPlayerStop,
  type Icon,
} from "@tabler/icons-react";
import { wasStopped, type Step, type StepStatus } from "@/server/graph/trace/step";
import type { RunStatus } from "@/server/runtime/run";
import classes from "./status.module.css";

export type StepState = StepStatus | "stopped";
type State = RunStatus | StepState;

export const states: Record<State, { label: string; icon: Icon }> = {
  queued: { label: "Queued", icon: IconCircleDashed },
  running: { label: "Running", icon: IconLoader2 },
  waiting: { label: "Waiting", icon: IconHourglass },
  succeeded: { label: "Succeeded", icon: IconCircleCheckFilled },
  failed: { label: "Failed", icon: IconCircleXFilled },
  cancelled: { label: "Cancelled", icon: IconCircleOff },
  skipped: { label: "Skipped", icon: IconPlayerSkipForward },
  stopped: { label: "Stopped", icon: IconPlayerStop },
};

export function stateOf(part: Pick<Step, "status" | "error">): StepState {
  return wasStopped(part) ? "stopped" : part.status;
}

/** A run's, a step's or a call's state. With `iconOnly`, its word is the icon's name. */
export function Status({ state, iconOnly = false }: { state: State; iconOnly?: boolean }) {
  const { label, icon: StateIcon } = states[state];
  const naming = iconOnly ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return (
    <span className={classes.status} data-status={state}>
      <StateIcon size={15} {...naming} />
      {!iconOnly && label}
    </span>
  );
}
