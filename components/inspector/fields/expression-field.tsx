import { ExpressionInput } from "../code/expression-input";
import { inspect } from "../code/inspect";
import { ResultLine } from "../code/result-line";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { textOf, unlessEmpty } from "./stored";

export function ExpressionField(props: FieldProps<"expression">) {
  const { placed, field } = props;
  const { faults, result } = inspect(field, placed.value, useForm().scopeAt(placed.path));
  return (
    <FieldFrame placed={placed} faults={faults}>
      <SourceInput {...props} />
      {result && <ResultLine result={result} />}
    </FieldFrame>
  );
}

/** A field whose value is the text that was typed. */
export function SourceInput({ placed, field }: FieldProps<"expression" | "condition" | "template">) {
  const { set } = useForm();
  return (
    <ExpressionInput
      path={placed.path}
      syntax={field.kind === "template" ? "template" : "expression"}
      label={field.label}
      multiline={field.kind === "template" && field.placement === "text"}
      invalid={useControl(placed).error}
      placeholder={field.placeholder ?? textOf(field.default)}
      value={textOf(placed.value)}
      onChange={(text) => set(placed.path, unlessEmpty(text))}
    />
  );
}
