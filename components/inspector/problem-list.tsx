import { IconAlertCircle, IconAlertTriangle } from "@tabler/icons-react";
import { Prose } from "@/components/ui/prose";
import type { Problem } from "@/server/graph/problem";
import classes from "./field-frame.module.css";

export type Remark = Pick<Problem, "severity" | "message"> & { fix?: string };

export function ProblemList({ problems }: { problems: Remark[] }) {
  return problems.map(({ severity, message, fix }, index) => {
    const Icon = severity === "error" ? IconAlertCircle : IconAlertTriangle;
    const saysFix = fix === undefined || message.toLowerCase().includes(fix.toLowerCase());
    return (
      <p key={index} className={classes.problem} data-severity={severity}>
        <Icon size={14} role="img" aria-label={severity} />
        <span>
          <Prose text={message} />{" "}
          {!saysFix && (
            <span className={classes.fix}>
              <Prose text={fix} />
            </span>
          )}
        </span>
      </p>
    );
  });
}
