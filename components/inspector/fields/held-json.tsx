import type { Extension } from "@codemirror/state";
import { JsonInput } from "@/components/values/json-input";
import { readJson } from "@/components/values/read-json";
import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { useForm } from "../form/context";
import { useTyped } from "../form/use-typed";

interface HeldJsonProps {
  /** Where the form keeps the text while it isn't JSON. */
  path: string;
  label: string;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
  placeholder?: string;
  extensions?: Extension;
}

export function HeldJson({ path, value, onChange, ...input }: HeldJsonProps) {
  const { texts, hold, readOnly } = useForm();
  const [sound, type] = useTyped(value, (stored) => (stored === undefined ? "" : stringifyJson(stored, 2)));

  function change(text: string) {
    const reading = readJson(text);
    if (reading.fault) return hold(path, text);
    type(text, reading.value);
    onChange(reading.value);
  }

  return (
    <JsonInput {...input} hideLabel readOnly={readOnly} value={texts[path] ?? sound} onChange={change} />
  );
}
