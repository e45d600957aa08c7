import { TagsInput } from "@mantine/core";
import { valueOf } from "@/server/graph/walk-fields";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { itemsOf, textOf, unlessEmpty } from "./stored";

export function StringsField({ placed, field }: FieldProps<"strings">) {
  const { set } = useForm();
  return (
    <FieldFrame placed={placed}>
      <TagsInput
        {...useControl(placed)}
        placeholder={field.placeholder ?? "Type one, then press Enter"}
        value={itemsOf(valueOf(placed)).map(textOf)}
        onChange={(tags) => set(placed.path, unlessEmpty(tags))}
      />
    </FieldFrame>
  );
}
