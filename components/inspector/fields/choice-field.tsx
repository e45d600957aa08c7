import { SegmentedControl, Select } from "@mantine/core";
import { valueOf } from "@/server/graph/walk-fields";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";

/** Labels of this many letters in all fit side by side. */
const ROOM = 32;

export function ChoiceField({ placed, field }: FieldProps<"choice">) {
  const { set, references } = useForm();
  const { error, ...control } = useControl(placed);
  const data = field.choices.map((value) => {
    const label = field.labels?.[value] ?? value;
    const disabled = !references.pro && field.proChoices?.includes(value);
    return { value, label: disabled ? `${label} (needs PRO)` : label, disabled };
  });
  const chosen = field.choices.find((choice) => choice === valueOf(placed));
  const fits = data.length <= 4 && data.map(({ label }) => label).join("").length <= ROOM;
  const choose = (value: string | null) => set(placed.path, value ?? undefined);

  return (
    <FieldFrame placed={placed}>
      {fits && field.default !== undefined ? (
        <SegmentedControl
          {...control}
          fullWidth
          size="xs"
          data={data}
          value={chosen ?? ""}
          onChange={choose}
        />
      ) : (
        <Select
          {...control}
          error={error}
          placeholder={field.placeholder ?? "Choose one"}
          allowDeselect={false}
          clearable={!field.required && field.default === undefined}
          data={data}
          value={chosen ?? null}
          onChange={choose}
        />
      )}
    </FieldFrame>
  );
}
