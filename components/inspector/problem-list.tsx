import { IconAlertCircle, IconAlertTriangle } from "@tabler/icons-react";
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

/** Messages mark names with backticks. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
