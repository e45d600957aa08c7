"use client";

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type CSSProperties, type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from "react";
import classes from "./code-input.module.css";
import colours from "./syntax.module.css";

interface CodeInputProps {
  value: string;
  onChange(text: string): void;
  /** The accessible name. */
  label: string;
  /** The language and its aids. Keep its identity stable, as a new one reconfigures the editor. */
  extensions: Extension;
  placeholder?: string;
  readOnly?: boolean;
  invalid?: boolean;
  minRows?: number;
  maxRows?: number;
  rightSection?: ReactNode;
  viewRef?: RefObject<EditorView | null>;
}

const highlighting = HighlightStyle.define([
  { tag: tags.string, class: colours.text },
  { tag: tags.number, class: colours.number },
  { tag: [tags.bool, tags.null, tags.keyword], class: colours.constant },
  { tag: [tags.variableName, tags.propertyName], class: colours.name },
  { tag: tags.function(tags.variableName), class: colours.call },
  { tag: [tags.operator, tags.punctuation], class: colours.punctuation },
]);

const settings = new Compartment();
const fromOutside = Annotation.define<boolean>();

/** A CodeMirror editor that looks and behaves like the other inputs. Tab leaves it. */
export function CodeInput(props: CodeInputProps) {
  const { value, label, extensions, placeholder = "", readOnly = false, invalid = false, viewRef } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const report = useEffectEvent((text: string) => props.onChange(text));

  useEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
        settings.of([]),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        syntaxHighlighting(highlighting),
        tooltips({ position: "fixed" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of((update) => {
          const typed = update.transactions.some((step) => step.docChanged && !step.annotation(fromOutside));
          if (typed) report(update.state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    if (viewRef) viewRef.current = editor;
    return () => editor.destroy();
  }, [viewRef]);

  useEffect(() => {
    view.current?.dispatch({
      effects: settings.reconfigure([
        extensions,
        showPlaceholder(placeholder),
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label, "aria-invalid": String(invalid) }),
      ]),
    });
  }, [extensions, placeholder, readOnly, label, invalid]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === value) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: value },
      selection: { anchor: editor.state.toText(value).length },
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  // React's style type has no custom properties.
  const rows = { "--min-rows": props.minRows ?? 1, "--max-rows": props.maxRows ?? 12 } as CSSProperties;
  return (
    <div className={classes.frame} style={rows} data-invalid={invalid} data-readonly={readOnly}>
      <div ref={host} className={classes.host} />
      {props.rightSection && <div className={classes.section}>{props.rightSection}</div>}
    </div>
  );
}
