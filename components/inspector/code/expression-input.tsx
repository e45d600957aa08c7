import type { EditorView } from "@codemirror/view";
import { useMemo, useRef } from "react";
import { CodeInput } from "@/components/values/code-input";
import { useForm } from "../form/context";
import { singleLine, underlineFaults, writingAids } from "./aids";
import { KeyPicker } from "./key-picker";
import { sourceAt, type Syntax } from "./sources";
import { useScopeReader } from "./use-scope-reader";

interface ExpressionInputProps {
  /** The field that it belongs to, which decides the keys in scope. */
  path: string;
  syntax: Syntax;
  label: string;
  value: string;
  onChange(text: string): void;
  placeholder?: string;
  invalid?: boolean;
  multiline?: boolean;
}

export function ExpressionInput({ path, syntax, multiline, ...input }: ExpressionInputProps) {
  const { readOnly } = useForm();
  const view = useRef<EditorView>(null);
  const scope = useScopeReader(path);
  const extensions = useMemo(
    () => [writingAids(syntax, scope), underlineFaults(syntax, scope), multiline ? [] : singleLine],
    [syntax, scope, multiline],
  );

  function insert(key: string) {
    if (!view.current) return;
    const { state } = view.current;
    const inExpression = sourceAt(state.doc.toString(), syntax, state.selection.main.from);
    view.current.dispatch(state.replaceSelection(inExpression ? key : `{{ ${key} }}`));
    view.current.focus();
  }

  return (
    <CodeInput
      {...input}
      viewRef={view}
      extensions={extensions}
      readOnly={readOnly}
      minRows={multiline ? 3 : 1}
      rightSection={!readOnly && <KeyPicker scope={scope} onPick={insert} />}
    />
  );
}
