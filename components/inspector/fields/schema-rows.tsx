import { Checkbox, Select, TagsInput, TextInput } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { ValueObject } from "@/server/expressions/value";
import { AddButton, Disclosure, EditButton } from "../controls";
import { Hint } from "../field-frame";
import { useForm } from "../form/context";
import { withField } from "../form/paths";
import { type EntryRow, useEntries } from "../form/use-entries";
import classes from "./fields.module.css";
import {
  asSchema,
  choicesOf,
  isNullable,
  propertiesOf,
  SCHEMA_TYPES,
  schemaTypeOf,
  withChoices,
  withNullable,
  withProperties,
  withType,
} from "./schema-edits";
import { textOf, unlessEmpty } from "./stored";
import { NameInput, NameFault } from "./value-rows";

interface SchemaProps {
  schema: ValueObject;
  onChange(schema: ValueObject): void;
}

/** An object schema as a list of fields. Keywords that it doesn't show are kept. */
export function PropertyRows({ schema, onChange, tools }: SchemaProps & { tools?: ReactNode }) {
  const { rows, add } = useEntries(propertiesOf(schema), (properties) =>
    onChange(withProperties(schema, properties)),
  );
  return (
    <>
      {rows.length > 0 && (
        <div className={classes.columns} aria-hidden>
          <span>Name</span>
          <span>Type</span>
          <span>Required</span>
        </div>
      )}
      {rows.map((row, index) => (
        <PropertyRow key={index} row={row} number={index + 1} />
      ))}
      <div className={classes.row}>
        <AddButton onClick={() => add({ schema: { type: "string" }, required: true })}>Add field</AddButton>
        {tools}
      </div>
    </>
  );
}

function PropertyRow({ row, number }: { row: EntryRow; number: number }) {
  const { readOnly } = useForm();
  const [open, setOpen] = useState(false);
  const property = asSchema(row.value);
  const schema = asSchema(property.schema);
  const name = row.name || `field ${number}`;
  const change = (changed: ValueObject) => row.set({ ...property, schema: changed });

  return (
    <>
      <div className={classes.property}>
        <Disclosure label={`Details of ${name}`} open={open} onToggle={setOpen} />
        <NameInput row={row} label={`Name of field ${number}`} />
        <TypeSelect
          label={`Type of ${name}`}
          schema={schema}
          onChange={(changed) => {
            change(changed);
            if (["object", "array"].includes(schemaTypeOf(changed) ?? "")) setOpen(true);
          }}
        />

        <Checkbox
          aria-label={`${name} is required`}
          size="xs"
          mx={4}
          disabled={readOnly}
          checked={property.required === true}
          onChange={(event) => row.set({ ...property, required: event.currentTarget.checked })}
        />

        <EditButton label={`Remove ${name}`} icon={IconX} onClick={row.remove} />
      </div>
      <NameFault row={row} />
      {open && (
        <div className={classes.nested} role="group" aria-label={name}>
          <TextInput
            aria-label="Description"
            placeholder="What it holds, in a few words"
            readOnly={readOnly}
            value={textOf(schema.description)}
            onChange={({ target }) => change(withField(schema, "description", unlessEmpty(target.value)))}
          />
          <SchemaDetails schema={schema} onChange={change} />
        </div>
      )}
    </>
  );
}

export function TypeSelect({ label, schema, onChange }: SchemaProps & { label: string }) {
  return (
    <Select
      aria-label={label}
      placeholder="Custom"
      readOnly={useForm().readOnly}
      allowDeselect={false}
      comboboxProps={{ width: 160, position: "bottom-end" }}
      maxDropdownHeight={300}
      data={SCHEMA_TYPES}
      value={schemaTypeOf(schema) ?? null}
      onChange={(type) => type && type !== schemaTypeOf(schema) && onChange(withType(schema, type))}
    />
  );
}

export function SchemaDetails({ schema, onChange }: SchemaProps) {
  const { readOnly } = useForm();
  const type = schemaTypeOf(schema);
  if (type === undefined) return <Hint>Its rules are edited under JSON Schema.</Hint>;
  if (type === "any") return <Hint>Any value fits.</Hint>;

  const items = asSchema(schema.items);
  const changeItems = (changed: ValueObject) => onChange({ ...schema, items: changed });
  return (
    <>
      <Checkbox
        label="May be null"
        size="xs"
        disabled={readOnly}
        checked={isNullable(schema)}
        onChange={(event) => onChange(withNullable(schema, event.currentTarget.checked))}
      />
      {type === "string" && (
        <TagsInput
          aria-label="Allowed values"
          placeholder="Allowed values, if only some are"
          readOnly={readOnly}
          value={choicesOf(schema).map(textOf)}
          onChange={(choices) => onChange(withChoices(schema, choices))}
        />
      )}
      {type === "object" && <PropertyRows schema={schema} onChange={onChange} />}
      {type === "array" && (
        <>
          <div className={classes.pair}>
            <Hint>Each item is</Hint>
            <TypeSelect label="Type of each item" schema={items} onChange={changeItems} />
          </div>
          <div className={classes.nested}>
            <SchemaDetails schema={items} onChange={changeItems} />
          </div>
        </>
      )}
    </>
  );
}
