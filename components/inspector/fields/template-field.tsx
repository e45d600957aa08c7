import { Anchor } from "@mantine/core";
import { useMemo, useState } from "react";
import { readJson } from "@/components/values/read-json";
import { isAssignable } from "@/server/expressions/type-rules";
import { listOf, TEXT } from "@/server/expressions/types";
import { isObject, type Value } from "@/server/expressions/value";
import { writingAids } from "../code/aids";
import { ExpressionInput } from "../code/expression-input";
import { inspect } from "../code/inspect";
import { ResultLine } from "../code/result-line";
import { useScopeReader } from "../code/use-scope-reader";
import { ModeSwitch } from "../controls";
import { FieldFrame, Hint, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { useTyped } from "../form/use-typed";
import { SourceInput } from "./expression-field";
import { HeldJson } from "./held-json";
import { readPlain, spellPlain } from "./plain-value";
import { textOf } from "./stored";
import { ListRows, ObjectRows } from "./value-rows";

type Props = FieldProps<"template">;
type Mode = "value" | "fields" | "json";

const MODES: { value: Mode; label: string }[] = [
  { value: "value", label: "Value" },
  { value: "fields", label: "Fields" },
  { value: "json", label: "JSON" },
];

export function TemplateField(props: Props) {
  const { placed, field } = props;
  const { faults, result } = inspect(field, placed.value, useForm().scopeAt(placed.path));
  const { mode, switchTo } = useMode(props);
  const isValue = field.placement === "value" && !takesOnlyText(field);
  const asRows = field.placement === "headers" && (placed.value === undefined || isObject(placed.value));
  const tools = isValue && (
    <ModeSwitch label={`Edit ${field.label} as`} modes={MODES} value={mode} onChange={switchTo} />
  );

  return (
    <FieldFrame placed={placed} faults={faults} tools={tools}>
      {isValue && mode === "value" && <OneValue {...props} />}
      {isValue && mode === "json" && <AsJson {...props} />}
      {(isValue ? mode === "fields" : asRows) && <AsRows {...props} />}
      {!isValue && !asRows && <SourceInput {...props} />}
      {result && (!result.constant || (isValue && mode === "value")) && <ResultLine result={result} />}
    </FieldFrame>
  );
}

/** It keeps its value's type only so that a list or an object can be refused. */
function takesOnlyText({ expects }: Props["field"]): boolean {
  return expects !== undefined && isAssignable(TEXT, expects) && !isAssignable(listOf(TEXT), expects);
}

function modeFor(value: Value): Mode {
  return typeof value === "object" && value !== null ? "fields" : "value";
}

/** JSON shows any value. Between one value and fields the value itself changes, so the other is kept to go back to. */
function useMode({ placed: { path, value } }: Props) {
  const { set, hold, texts, readOnly } = useForm();
  const [chosen, choose] = useState<Mode>(path in texts ? "json" : "value");
  const [setAside, putAside] = useState<Value>();
  const isJson = chosen === "json" || path in texts;
  const mode = isJson || value === undefined ? chosen : modeFor(value);
  if (mode !== chosen) choose(mode);

  function switchTo(next: Mode) {
    choose(next);
    if (readOnly || next === "json") return;
    if (value !== undefined && modeFor(value) !== next) {
      putAside(value);
      set(path, setAside !== undefined && modeFor(setAside) === next ? setAside : undefined);
    } else if (value === undefined && setAside !== undefined && modeFor(setAside) === next) {
      set(path, setAside);
    } else {
      hold(path, undefined);
    }
  }

  return { mode: isJson ? "json" : mode, switchTo };
}

function spell(value: Value | undefined): string {
  if (value === undefined) return "";
  return value === "" ? '""' : spellPlain(value);
}

function OneValue({ placed, field }: Props) {
  const { set, readOnly } = useForm();
  const [text, type] = useTyped(placed.value, spell);
  const { value: structured } = /^\s*[[{]/.test(text) && !readOnly ? readJson(text) : {};

  function change(typed: string) {
    const value = typed === "" ? undefined : readPlain(typed);
    type(typed, value);
    set(placed.path, value);
  }

  return (
    <>
      <ExpressionInput
        path={placed.path}
        syntax="template"
        label={field.label}
        invalid={useControl(placed).error}
        placeholder={field.placeholder ?? (textOf(field.default) || "Text, a number, or {{ a key }}")}
        value={text}
        onChange={change}
      />
      {structured !== undefined && (
        <Hint>
          Meant as JSON?{" "}
          <Anchor component="button" inherit onClick={() => set(placed.path, structured)}>
            Turn it into fields
          </Anchor>
        </Hint>
      )}
    </>
  );
}

function AsRows({ placed: { path, value }, field }: Props) {
  const { set } = useForm();
  if (Array.isArray(value))
    return <ListRows path={path} value={value} onChange={(items) => set(path, items)} />;

  const headers = field.placement === "headers";
  return (
    <ObjectRows
      path={path}
      headers={headers}
      value={isObject(value) ? value : {}}
      onChange={(object) => set(path, headers && Object.keys(object).length === 0 ? undefined : object)}
    />
  );
}

function AsJson({ placed: { path, value }, field }: Props) {
  const { set } = useForm();
  const scope = useScopeReader(path);
  const extensions = useMemo(() => writingAids("template", scope), [scope]);
  return (
    <HeldJson
      path={path}
      label={field.label}
      placeholder={'{ "total": "{{ input.body.total }}" }'}
      extensions={extensions}
      value={value}
      onChange={(typed) => set(path, typed)}
    />
  );
}
