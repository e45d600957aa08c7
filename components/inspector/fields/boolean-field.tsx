import { Switch } from "@mantine/core";
import { valueOf } from "@/server/graph/walk-fields";
import { FieldFrame } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";

export function BooleanField({ placed, field }: FieldProps<"boolean">) {
  const { set, readOnly } = useForm();
  return (
    <FieldFrame placed={placed} bare>
      <Switch
        label={field.label}
        labelPosition="left"
        styles={{ body: { justifyContent: "space-between" }, label: { fontSize: 13, fontWeight: 550 } }}
        checked={valueOf(placed) === true}
        disabled={readOnly}
        onChange={(event) => set(placed.path, event.currentTarget.checked)}
      />
    </FieldFrame>
  );
}
