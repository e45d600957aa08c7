import { Select, TextInput } from "@mantine/core";
import { useState } from "react";
import { FieldFrame, Hint, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import classes from "./fields.module.css";
import { describeSchedule, SCHEDULE_PRESETS } from "./schedule";
import { textOf, unlessEmpty } from "./stored";

export function CronField({ placed }: FieldProps<"text">) {
  const { set, readOnly } = useForm();
  const [now] = useState(() => new Date());
  const cron = textOf(placed.value);

  const { fields, values } = placed.group;
  const zoneField = Object.entries(fields).find(
    ([, field]) => field.kind === "text" && field.format === "timezone",
  );
  const timezone = textOf(zoneField && (values[zoneField[0]] ?? zoneField[1].default)) || "UTC";
  const schedule = describeSchedule(cron, timezone, now);

  return (
    <FieldFrame placed={placed}>
      <div className={classes.pair}>
        <Select
          aria-label="Common schedules"
          placeholder={cron ? "Custom" : "Choose one"}
          readOnly={readOnly}
          allowDeselect={false}
          comboboxProps={{ width: 260, position: "bottom-start" }}
          data={SCHEDULE_PRESETS}
          value={SCHEDULE_PRESETS.some(({ value }) => value === cron) ? cron : null}
          onChange={(preset) => set(placed.path, preset ?? undefined)}
        />
        <TextInput
          {...useControl(placed)}
          classNames={{ input: classes.code }}
          autoComplete="off"
          placeholder="0 9 * * 1-5"
          value={cron}
          onChange={(event) => set(placed.path, unlessEmpty(event.currentTarget.value))}
        />
      </div>
      {schedule && (
        <div className={classes.inset}>
          <strong>{schedule.words}</strong>
          {schedule.next.map((time) => (
            <Hint key={time}>{time}</Hint>
          ))}
        </div>
      )}
    </FieldFrame>
  );
}
