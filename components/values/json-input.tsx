"use client";

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { json } from "@codemirror/lang-json";
import { indentOnInput } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { ActionIcon, Input, Tooltip } from "@mantine/core";
import { IconWand } from "@tabler/icons-react";
import { type ReactNode, useMemo } from "react";
import { stringifyJson } from "@/server/expressions/json";
import { CodeInput } from "./code-input";
import { readJson } from "./read-json";

interface JsonInputProps {
  /** The text as typed. `readJson` gives its value or its fault. */
  value: string;
  onChange(text: string): void;
  label: string;
  /** Keeps the label as the accessible name only. */
  hideLabel?: boolean;
  description?: ReactNode;
  /** Shown when the text itself is sound. */
  error?: ReactNode;
  placeholder?: string;
  readOnly?: boolean;
  minRows?: number;
  maxRows?: number;
  extensions?: Extension;
}

function underlineFault({ state }: EditorView): Diagnostic[] {
  const { fault } = readJson(state.doc.toString());
  if (!fault) return [];
  const from = Math.min(fault.at, state.doc.length - 1);
  return [{ from, to: from + 1, severity: "error", message: fault.message }];
}

const language = [
  json(),
  indentOnInput(),
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
  linter(underlineFault),
];

export function JsonInput({ hideLabel, description, error, extensions, ...input }: JsonInputProps) {
  const { value, fault } = useMemo(() => readJson(input.value), [input.value]);
  const allExtensions = useMemo(() => [language, extensions ?? []], [extensions]);
  const message = fault?.message ?? error;

  const format = (
    <Tooltip label="Format">
      <ActionIcon
        aria-label="Format JSON"
        variant="subtle"
        color="gray"
        size={22}
        onClick={() => value !== undefined && input.onChange(stringifyJson(value, 2))}
      >
        <IconWand size={14} />
      </ActionIcon>
    </Tooltip>
  );

  return (
    <Input.Wrapper
      label={hideLabel ? undefined : input.label}
      labelElement="div"
      description={description}
      error={message}
      inputContainer={(editor) => <div style={{ marginBlock: hideLabel ? "0 4px" : 4 }}>{editor}</div>}
    >
      <CodeInput
        minRows={5}
        maxRows={18}
        {...input}
        extensions={allExtensions}
        invalid={Boolean(message)}
        rightSection={!input.readOnly && format}
      />
    </Input.Wrapper>
  );
}
