import { useState } from "react";
import type { Row, Rows } from "@/server/expressions/condition-rows";
import { celToRows, rowsToCel } from "@/server/expressions/conditions";
import { inspect } from "../code/inspect";
import { ResultLine } from "../code/result-line";
import { AddButton, ModeSwitch } from "../controls";
import { FieldFrame } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { useTyped } from "../form/use-typed";
import { ConditionRow, isComplete } from "./condition-row";
import { SourceInput } from "./expression-field";
import classes from "./fields.module.css";
import { textOf, unlessEmpty } from "./stored";

type Mode = "rows" | "cel";

const BLANK: Row = { field: "", operator: "is", values: [] };

const MATCHES: { value: Rows["match"]; label: string }[] = [
  { value: "all", label: "and" },
  { value: "any", label: "or" },
];

export function ConditionField(props: FieldProps<"condition">) {
  const { placed, field } = props;
  const { set, scopeAt } = useForm();
  const scope = scopeAt(placed.path);
  const { faults, result } = inspect(field, placed.value, scope);
  const [built, build] = useTyped(placed.value, (value) => celToRows(textOf(value), scope.keys));

  // Once in CEL it stays there, so that the editor doesn't give way to rows under the person's hands.
  const [mode, setMode] = useState<Mode>("rows");
  if (mode === "rows" && !built) setMode("cel");

  function change(next: Rows) {
    const source = unlessEmpty(rowsToCel({ ...next, rows: next.rows.filter(isComplete) }, scope.keys));
    build(next, source);
    if (source !== placed.value) set(placed.path, source);
  }

  const tools = (
    <ModeSwitch<Mode>
      label={`Edit ${field.label} as`}
      modes={[
        { value: "rows", label: "Rows", disabled: !built },
        { value: "cel", label: "CEL" },
      ]}
      value={mode}
      onChange={setMode}
    />
  );

  return (
    <FieldFrame placed={placed} faults={faults} tools={tools}>
      {mode === "rows" && built ? (
        <RowBuilder path={placed.path} built={built} onChange={change} />
      ) : (
        <SourceInput {...props} />
      )}
      {result && (result.preview || mode === "cel") && <ResultLine result={result} />}
    </FieldFrame>
  );
}

function RowBuilder({ path, built, onChange }: { path: string; built: Rows; onChange(rows: Rows): void }) {
  const { readOnly } = useForm();
  const [added, setAdded] = useState(false);
  const rows = built.rows.length > 0 ? built.rows : [BLANK];

  function add() {
    setAdded(true);
    onChange({ ...built, rows: [...rows, BLANK] });
  }

  return (
    <>
      {rows.map((row, index) => (
        <div key={index} className={classes.stack}>
          {index > 0 && (
            <div className={classes.joint}>
              <ModeSwitch
                label="Join the conditions with"
                modes={MATCHES}
                value={built.match}
                onChange={(match) => !readOnly && onChange({ ...built, match })}
              />
            </div>
          )}
          <ConditionRow
            path={path}
            label={`Condition ${index + 1}`}
            row={row}
            autoFocus={added}
            onChange={(changed) => onChange({ ...built, rows: rows.with(index, changed) })}
            onRemove={
              rows.length > 1 ? () => onChange({ ...built, rows: rows.toSpliced(index, 1) }) : undefined
            }
          />
        </div>
      ))}
      <AddButton onClick={add}>Add condition</AddButton>
    </>
  );
}
