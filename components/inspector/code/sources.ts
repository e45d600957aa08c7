import { findSlots } from "@/server/expressions/template-parts";

/** A field's whole text is one expression, or it is a template with expressions in `{{ }}`. */
export type Syntax = "expression" | "template";

/** Where the text has expressions. */
export function sourcesIn(text: string, syntax: Syntax) {
  return syntax === "template" ? findSlots(text) : [{ from: 0, to: text.length, closed: true }];
}

export function sourceAt(text: string, syntax: Syntax, position: number) {
  return sourcesIn(text, syntax).find(({ from, to }) => from <= position && position <= to);
}
