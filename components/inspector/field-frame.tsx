import type { ReactNode } from "react";
import type { Problem } from "@/server/graph/problem";
import type { PlacedField } from "@/server/graph/walk-fields";
import { isRequired } from "@/server/graph/write-check";
import classes from "./field-frame.module.css";
import { useForm } from "./form/context";
import { ProblemList, type Remark } from "./problem-list";

type LocalFault = Pick<Problem, "code" | "message" | "fix"> & { key?: string };

interface FieldFrameProps {
  placed: PlacedField;
  /** Beside the label. */
  tools?: ReactNode;
  /** Found as the person types. They stand in for the validator's problems of the same codes. */
  faults?: LocalFault[];
  /** The control has its own label. */
  bare?: boolean;
  children: ReactNode;
}

const CONTROLS = ":is(.cm-content, input:not([type=hidden], [type=radio]), textarea):not(:disabled)";

export function focusControl(frame: Element | null | undefined): void {
  const body = frame?.querySelector(`.${classes.control}`);
  const control = body?.querySelector<HTMLElement>(CONTROLS) ?? body?.querySelector("input:checked, button");
  control?.focus({ preventScroll: true });
}

/** The props that every control takes from its field. */
export function useControl({ path, field, value }: PlacedField) {
  const { problems, readOnly } = useForm();
  const invalid = problems.some((problem) => problem.field === path && problem.severity === "error");
  return { "aria-label": field.label, readOnly, error: invalid && value !== undefined };
}

/** A field's label, help and problems, around its control. */
export function FieldFrame({ placed, tools, faults = [], bare, children }: FieldFrameProps) {
  const { field, path } = placed;
  const problems = useForm().problems.filter((problem) => problem.field === path);
  const remarks: Remark[] = [
    ...problems
      .filter(({ code }) => !faults.some((fault) => fault.code === code))
      .map((problem) => inFormWords(problem, placed)),
    ...[...new Map(faults.map((fault) => [fault.message, fault])).values()].map((fault) => {
      const alike = problems.filter(({ code }) => code === fault.code);
      // The validator sees the whole pipeline, so it can say where a key is, or which receiver lacks it.
      const explained = fault.key && alike.find(({ message }) => message.includes(`\`${fault.key}\``));
      return explained || { ...fault, severity: alike[0]?.severity ?? "error" };
    }),
  ];

  const help = field.help && <Hint>{field.help}</Hint>;
  // Under a tall control, help would be far from its label.
  const helpComesFirst = field.kind === "list" || field.kind === "shape";

  return (
    <div className={classes.field} data-field={path}>
      {!bare && (
        <div className={classes.heading}>
          <span
            className={classes.label}
            data-required={isRequired(placed) || undefined}
            onClick={(event) => focusControl(event.currentTarget.closest("[data-field]"))}
          >
            {field.label}
          </span>
          {tools}
        </div>
      )}
      {helpComesFirst && help}
      <div className={classes.control}>{children}</div>
      <div className={classes.remarks} aria-live="polite">
        <ProblemList problems={remarks} />
      </div>
      {!helpComesFirst && help}
    </div>
  );
}

/** The write check names a field by its path. One that is merely still empty is no mistake, so it isn't red. */
function inFormWords(problem: Problem, { path, field, value }: PlacedField): Remark {
  const calledBy = (name: string) => problem.message.replace(`\`${path}\``, name);
  const unfilled = problem.code === "invalid_config" && value === undefined;
  return unfilled
    ? { severity: "warning", message: calledBy("This") }
    : { ...problem, message: calledBy(field.label) };
}

export function Hint({ children }: { children: ReactNode }) {
  return <p className={classes.help}>{children}</p>;
}
