import { Button, Select, TextInput } from "@mantine/core";
import { describeType, isAssignable } from "@/server/expressions/type-rules";
import type { ValueType } from "@/server/expressions/types";
import type { PlacedField } from "@/server/graph/walk-fields";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { KEY_PREFIX } from "../form/last-run";
import classes from "./fields.module.css";
import { textOf } from "./stored";

export function KeyField({ placed, field }: FieldProps<"key">) {
  return field.reads ? <ReadKey placed={placed} wanted={field.reads} /> : <ProducedKey placed={placed} />;
}

function withoutPrefix(key: string): string {
  return key.startsWith(KEY_PREFIX) ? key.slice(KEY_PREFIX.length) : key;
}

function ProducedKey({ placed }: { placed: PlacedField }) {
  const { set, readOnly } = useForm();
  const { field, path, value } = placed;
  // A placeholder alone would pass for a default, yet with no name the node makes no key.
  const offered = value === undefined && !readOnly ? field.placeholder : undefined;
  const offer = offered && (
    <Button variant="light" size="compact-xs" onClick={() => set(path, offered)}>
      Use this name
    </Button>
  );

  return (
    <FieldFrame placed={placed}>
      <TextInput
        {...useControl(placed)}
        classNames={{ wrapper: classes.keyName, input: classes.code }}
        leftSection={KEY_PREFIX}
        leftSectionProps={{ className: classes.keyPrefix }}
        rightSection={offer}
        rightSectionWidth={offer ? 108 : undefined}
        leftSectionPointerEvents="none"
        autoComplete="off"
        spellCheck={false}
        placeholder={withoutPrefix(field.placeholder ?? textOf(field.default))}
        value={withoutPrefix(textOf(value))}
        onChange={(event) => {
          const name = withoutPrefix(event.currentTarget.value);
          set(path, name ? KEY_PREFIX + name : undefined);
        }}
      />
    </FieldFrame>
  );
}

function ReadKey({ placed, wanted }: { placed: PlacedField; wanted: ValueType }) {
  const { set, scopeAt } = useForm();
  const { keys } = scopeAt(placed.path);
  const chosen = textOf(placed.value);
  // A key's own fields count too, such as a message's text.
  const fitting = [...keys.keys()].flatMap((key) => {
    const type = keys.get(key)?.type;
    if (type && isAssignable(type, wanted)) return key;
    const fields = type?.kind === "object" ? Object.entries(type.fields) : [];
    return fields.filter(([, field]) => isAssignable(field.type, wanted)).map(([name]) => `${key}.${name}`);
  });

  return (
    <FieldFrame placed={placed}>
      <Select
        {...useControl(placed)}
        classNames={{ input: classes.code }}
        searchable
        clearable={!placed.field.required}
        placeholder="Choose a key"
        nothingFoundMessage={`No node before this one produces ${describeType(wanted)}.`}
        data={[...new Set(chosen ? [...fitting, chosen] : fitting)]}
        value={chosen || null}
        onChange={(key) => set(placed.path, key ?? undefined)}
      />
    </FieldFrame>
  );
}
