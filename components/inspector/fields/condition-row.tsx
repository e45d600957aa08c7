import { Autocomplete, MultiSelect, Select, TagsInput, TextInput } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { useState } from "react";
import { summarise } from "@/components/values/summarise";
import {
  choicesFor,
  operatorsFor,
  type Row,
  ROW_OPERATORS,
  rowFieldOf,
  type RowOperator,
} from "@/server/expressions/condition-rows";
import type { Value } from "@/server/expressions/value";
import codeClasses from "../code/code.module.css";
import { PlaceOption, searchPlaces } from "../code/place-option";
import { findPlace, placesIn } from "../code/places";
import { EditButton } from "../controls";
import { type FieldScope, useForm } from "../form/context";
import classes from "./fields.module.css";

interface ConditionRowProps {
  /** The condition field, which decides the keys in scope. */
  path: string;
  label: string;
  row: Row;
  autoFocus: boolean;
  onChange(row: Row): void;
  onRemove?(): void;
}

export function isComplete({ field, operator, values }: Row): boolean {
  return field !== "" && (ROW_OPERATORS[operator].takes === "nothing" || values.length > 0);
}

export function ConditionRow({ path, label, row, autoFocus, onChange, onRemove }: ConditionRowProps) {
  const { scopeAt, readOnly } = useForm();
  const scope = scopeAt(path);
  const { type } = rowFieldOf(row.field, scope.keys);
  const operators = [...new Set([...operatorsFor(type), row.operator])];
  const isExact = ["is", "is_not", "one_of", "none_of"].includes(row.operator);

  // A path that is being typed passes through its parents, whose operators mustn't stay with it.
  const [displaced, setDisplaced] = useState<RowOperator>();

  function changeField(field: string) {
    const fitting = operatorsFor(rowFieldOf(field, scope.keys).type);
    const wanted = displaced ?? row.operator;
    const fits = fitting.includes(wanted);
    setDisplaced(fits ? undefined : wanted);
    onChange({ ...row, field, operator: fits ? wanted : (fitting[0] ?? "exists") });
  }

  function changeOperator(operator: RowOperator) {
    setDisplaced(undefined);
    const several = ROW_OPERATORS[operator].takes === "values";
    onChange({ ...row, operator, values: several ? row.values : row.values.slice(0, 1) });
  }

  return (
    <div className={classes.condition} role="group" aria-label={label}>
      <div className={classes.conditionField}>
        <PathInput scope={scope} value={row.field} autoFocus={autoFocus} onChange={changeField} />
        {onRemove && <EditButton label="Remove condition" icon={IconX} onClick={onRemove} />}
      </div>
      <Select<RowOperator>
        aria-label="Operator"
        readOnly={readOnly}
        allowDeselect={false}
        comboboxProps={{ width: 200, position: "bottom-start" }}
        data={operators.map((value) => ({ value, label: ROW_OPERATORS[value].label }))}
        value={row.operator}
        onChange={(operator) => operator && changeOperator(operator)}
      />
      <Operand
        row={row}
        choices={isExact ? choicesFor(type) : undefined}
        example={findPlace(scope, row.field)?.value}
        onChange={(values) => onChange({ ...row, values })}
      />
    </div>
  );
}

interface PathInputProps {
  scope: FieldScope;
  value: string;
  autoFocus: boolean;
  onChange(path: string): void;
}

/** A path is picked from the list, or typed where no shape or run has shown it yet. */
function PathInput({ scope, ...input }: PathInputProps) {
  const { readOnly } = useForm();
  const [focusedWith, setFocusedWith] = useState<string>();
  const search = input.value === focusedWith ? "" : input.value;
  const found = focusedWith === undefined ? [] : searchPlaces(placesIn(scope), search);
  const places = new Map(found.map((place) => [place.path, place]));

  return (
    <Autocomplete
      {...input}
      aria-label="Field"
      flex={1}
      classNames={{ input: classes.code, option: codeClasses.option }}
      placeholder="Choose a field, or type its path"
      spellCheck={false}
      readOnly={readOnly}
      maxDropdownHeight={280}
      data={[...places.keys()]}
      filter={({ options }) => options}
      renderOption={({ option }) => {
        const place = places.get(option.value);
        return place && <PlaceOption place={place} />;
      }}
      onFocus={() => setFocusedWith(input.value)}
      onBlur={() => setFocusedWith(undefined)}
    />
  );
}

interface OperandProps {
  row: Row;
  choices: string[] | undefined;
  /** The field's value on the last run. */
  example: Value | undefined;
  onChange(values: string[]): void;
}

function Operand({ row: { operator, values }, choices, example, onChange }: OperandProps) {
  const { readOnly } = useForm();
  const { takes } = ROW_OPERATORS[operator];
  const shared = { "aria-label": "Value", readOnly };
  const data = choices && [...new Set([...choices, ...values])];
  const changeOne = (value: string | null) => onChange(value ? [value] : []);

  if (takes === "nothing") return null;
  if (takes === "values" && data)
    return <MultiSelect {...shared} data={data} value={values} onChange={onChange} />;
  if (takes === "values")
    return <TagsInput {...shared} placeholder="Type, then Enter" value={values} onChange={onChange} />;
  if (data) {
    return (
      <Select
        {...shared}
        placeholder="Choose a value"
        allowDeselect={false}
        data={data}
        value={values[0] ?? null}
        onChange={changeOne}
      />
    );
  }

  const showsExample = example !== undefined && typeof example !== "object";
  return (
    <TextInput
      {...shared}
      autoComplete="off"
      placeholder={showsExample ? `such as ${summarise(example, 24).replaceAll('"', "")}` : "value"}
      value={values[0] ?? ""}
      onChange={(event) => changeOne(event.currentTarget.value)}
    />
  );
}
