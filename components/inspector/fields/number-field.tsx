import { Select, Text, TextInput } from "@mantine/core";
import type { Value } from "@/server/expressions/value";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { useTyped } from "../form/use-typed";
import { rangeFault, toSeconds, type Unit, UNIT_SECONDS, unitFor, UNITS } from "./duration";
import classes from "./fields.module.css";
import { textOf } from "./stored";

interface Amount {
  text: string;
  unit: Unit;
}

/** Nothing is clamped or swallowed: text that isn't an allowed number stays, and the write check says why. */
export function NumberField({ placed, field }: FieldProps<"number">) {
  const { set, readOnly } = useForm();
  const isDuration = field.unit === "seconds";

  function spell(value: Value | undefined): Amount {
    const counted = value ?? field.default;
    const unit = isDuration && typeof counted === "number" ? unitFor(counted) : "seconds";
    return { unit, text: textOf(typeof value === "number" ? value / UNIT_SECONDS[unit] : value) };
  }

  function read({ text, unit }: Amount): Value | undefined {
    if (text.trim() === "") return undefined;
    const number = Number(text);
    if (!Number.isFinite(number)) return text;
    return isDuration ? toSeconds(number, unit) : number;
  }

  const [amount, type] = useTyped(placed.value, spell);
  function change(next: Amount) {
    type(next, read(next));
    set(placed.path, read(next));
  }

  const fallback = typeof field.default === "number" ? field.default / UNIT_SECONDS[amount.unit] : undefined;
  const fault = isDuration && typeof placed.value === "number" && rangeFault(placed.value, field);
  return (
    <FieldFrame placed={placed} faults={fault ? [{ code: "invalid_config", ...fault }] : []}>
      <div className={classes.pair}>
        <TextInput
          {...useControl(placed)}
          inputMode={field.integer ? "numeric" : "decimal"}
          autoComplete="off"
          placeholder={field.placeholder ?? fallback?.toLocaleString("en", { useGrouping: false })}
          value={amount.text}
          onChange={(event) => change({ ...amount, text: event.currentTarget.value })}
        />
        {isDuration ? (
          <Select<Unit>
            aria-label={`Unit of ${field.label}`}
            readOnly={readOnly}
            allowDeselect={false}
            data={UNITS}
            value={amount.unit}
            onChange={(unit) => unit && change({ ...amount, unit })}
          />
        ) : (
          <Text size="sm" c="dimmed">
            {field.unit}
          </Text>
        )}
      </div>
    </FieldFrame>
  );
}
