import { Select, Textarea, TextInput } from "@mantine/core";
import { useMemo } from "react";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { CronField } from "./cron-field";
import { PortField } from "./port-field";
import { textOf, unlessEmpty } from "./stored";

export function TextField(props: FieldProps<"text">) {
  if (props.field.port) return <PortField {...props} />;
  if (props.field.format === "cron") return <CronField {...props} />;
  if (props.field.format === "timezone") return <TimezoneField {...props} />;
  return <PlainTextField {...props} />;
}

function PlainTextField({ placed, field }: FieldProps<"text">) {
  const { set } = useForm();
  const input = {
    ...useControl(placed),
    autoComplete: "off",
    placeholder: field.placeholder ?? textOf(field.default),
    value: textOf(placed.value),
    onChange: ({ target }: { target: { value: string } }) => set(placed.path, unlessEmpty(target.value)),
  };
  return (
    <FieldFrame placed={placed}>
      {field.multiline ? <Textarea autosize minRows={3} maxRows={14} {...input} /> : <TextInput {...input} />}
    </FieldFrame>
  );
}

function TimezoneField({ placed, field }: FieldProps<"text">) {
  const { set } = useForm();
  const chosen = textOf(placed.value ?? field.default);
  const zones = useMemo(() => {
    const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const names = new Set([own, "UTC", chosen || "UTC", ...Intl.supportedValuesOf("timeZone")]);
    return [...names].map((value) => ({ value, label: value.replaceAll("_", " ") }));
  }, [chosen]);

  return (
    <FieldFrame placed={placed}>
      <Select
        {...useControl(placed)}
        searchable
        allowDeselect={false}
        placeholder="Search for a city"
        nothingFoundMessage="No such zone. Try the nearest large city."
        data={zones}
        value={chosen || null}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(zone) => set(placed.path, zone ?? undefined)}
      />
    </FieldFrame>
  );
}
