import { ActionIcon, Menu, TextInput } from "@mantine/core";
import { IconBraces, IconDots, IconLetterCase, IconList, IconTrash, IconX } from "@tabler/icons-react";
import { useState, type ReactNode } from "react";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { ExpressionInput } from "../code/expression-input";
import { AddButton, EditButton } from "../controls";
import { Hint } from "../field-frame";
import { useForm } from "../form/context";
import { type EntryRow, useEntries } from "../form/use-entries";
import { useTyped } from "../form/use-typed";
import { ProblemList } from "../problem-list";
import classes from "./fields.module.css";
import { readPlain, spellPlain } from "./plain-value";
import { textOf } from "./stored";

interface Editor<Edited> {
  /** The template field that this is a part of. */
  path: string;
  value: Edited;
  onChange(value: Edited): void;
}

/** An object as name–value rows. Headers are all text, and don't nest. */
export function ObjectRows({ path, value, onChange, headers }: Editor<ValueObject> & { headers?: boolean }) {
  const { rows, add } = useEntries(value, onChange);
  const noun = headers ? "header" : "field";
  return (
    <>
      {rows.map((row, index) => {
        const label = row.name || `${noun} ${index + 1}`;
        const name = <NameInput row={row} label={`Name of ${noun} ${index + 1}`} />;
        return (
          <div key={index} className={classes.stack}>
            {headers ? (
              <HeaderRow path={path} row={row} label={label} name={name} />
            ) : (
              <ValueRow
                path={path}
                label={label}
                name={name}
                value={row.value}
                onChange={row.set}
                onRemove={row.remove}
              />
            )}
            <NameFault row={row} />
          </div>
        );
      })}
      <AddButton onClick={() => add("")}>Add {noun}</AddButton>
    </>
  );
}

export function ListRows({ path, value, onChange }: Editor<Value[]>) {
  return (
    <>
      {value.map((item, index) => (
        <ValueRow
          key={index}
          path={path}
          label={`item ${index + 1}`}
          value={item}
          onChange={(changed) => onChange(value.with(index, changed))}
          onRemove={() => onChange(value.toSpliced(index, 1))}
        />
      ))}
      <AddButton onClick={() => onChange([...value, ""])}>Add item</AddButton>
    </>
  );
}

export function NameInput({ row, label }: { row: EntryRow; label: string }) {
  return (
    <TextInput
      aria-label={label}
      classNames={{ root: classes.rowName, input: classes.code }}
      placeholder="name"
      autoComplete="off"
      spellCheck={false}
      autoFocus={row.added}
      readOnly={useForm().readOnly}
      error={row.repeated}
      value={row.name}
      onChange={(event) => row.rename(event.currentTarget.value)}
    />
  );
}

export function NameFault({ row }: { row: EntryRow }) {
  if (row.unnamed)
    return (
      <ProblemList problems={[{ severity: "warning", message: "This row is saved once it has a name." }]} />
    );
  if (!row.repeated) return null;
  const message = `\`${row.name}\` is already above, so this row isn't saved.`;
  return <ProblemList problems={[{ severity: "error", message, fix: "Rename or remove it." }]} />;
}

function HeaderRow({
  path,
  row,
  label,
  name,
}: {
  path: string;
  row: EntryRow;
  label: string;
  name: ReactNode;
}) {
  return (
    <div className={classes.row}>
      {name}
      <div className={classes.rowValue}>
        <ExpressionInput
          path={path}
          syntax="template"
          label={`Value of ${label}`}
          placeholder="value"
          value={textOf(row.value)}
          onChange={row.set}
        />
      </div>
      <div className={classes.rowTools}>
        <EditButton label={`Remove ${label}`} icon={IconX} onClick={row.remove} />
      </div>
    </div>
  );
}

/** Past this many characters, a value has a line of its own under its name. */
const LONG_VALUE = 40;

interface ValueRowProps extends Editor<Value> {
  label: string;
  name?: ReactNode;
  onRemove(): void;
}

function ValueRow({ name, ...row }: ValueRowProps) {
  const { path, label, value, onChange } = row;
  const { readOnly } = useForm();
  const isList = Array.isArray(value);
  // It never narrows again, so that the field doesn't jump to and fro while someone types in it.
  const [isLong, setLong] = useState(false);
  if (!isLong && name !== undefined && typeof value === "string" && value.length > LONG_VALUE) setLong(true);

  return (
    <>
      <div className={classes.row} data-long={isLong || undefined}>
        {name}
        <div className={classes.rowValue}>
          {isList || isObject(value) ? (
            <div className={classes.rowNote}>
              <Hint>{isList ? "A list of:" : "A group of:"}</Hint>
            </div>
          ) : (
            <PlainInput path={path} label={`Value of ${label}`} value={value} onChange={onChange} />
          )}
        </div>
        <div className={classes.rowTools}>{!readOnly && <RowMenu {...row} />}</div>
      </div>
      {(isList || isObject(value)) && (
        <div className={classes.nested} role="group" aria-label={label}>
          {isList ? (
            <ListRows path={path} value={value} onChange={onChange} />
          ) : (
            <ObjectRows path={path} value={value} onChange={onChange} />
          )}
        </div>
      )}
    </>
  );
}

function PlainInput({ value, onChange, ...input }: Editor<Value> & { label: string }) {
  const [text, type] = useTyped(value, spellPlain);
  function change(typed: string) {
    type(typed, readPlain(typed));
    onChange(readPlain(typed));
  }
  return <ExpressionInput {...input} syntax="template" placeholder="value" value={text} onChange={change} />;
}

function RowMenu({ label, value, onChange, onRemove }: ValueRowProps) {
  const isList = Array.isArray(value);
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon aria-label={`Options for ${label}`} variant="subtle" color="gray" size={24}>
          <IconDots size={14} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Make it</Menu.Label>
        <Menu.Item
          leftSection={<IconLetterCase size={14} />}
          disabled={!isList && !isObject(value)}
          onClick={() => onChange("")}
        >
          One value
        </Menu.Item>
        <Menu.Item
          leftSection={<IconBraces size={14} />}
          disabled={isObject(value)}
          onClick={() => onChange({})}
        >
          A group of fields
        </Menu.Item>
        <Menu.Item
          leftSection={<IconList size={14} />}
          disabled={isList}
          onClick={() => onChange(value === "" ? [] : [value])}
        >
          A list
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item color="red" leftSection={<IconTrash size={14} />} onClick={onRemove}>
          Remove
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
