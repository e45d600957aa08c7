import { type Extension, Prec, type Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import colours from "@/components/values/syntax.module.css";
import classes from "./code.module.css";
import { sourcesIn, type Syntax } from "./sources";

/** The groups are named after their colours. */
const TOKENS =
  /(?<text>'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?)|(?<constant>\b(?:true|false|null|in)\b)|(?<number>\b\d[\d.]*)|(?<call>\w+(?=\())|(?<name>\w+)|(?<punctuation>[^\w\s'"]+)/g;

const mark = (className: string | undefined) => Decoration.mark({ class: className });

export function highlight(syntax: Syntax): Extension {
  const decorations = EditorView.decorations.compute(["doc"], ({ doc }) => {
    const text = doc.toString();
    const marks: Range<Decoration>[] = [];
    for (const { from, to, closed } of sourcesIn(text, syntax)) {
      if (syntax === "template") marks.push(mark(classes.slot).range(from - 2, closed ? to + 2 : to));
      for (const token of text.slice(from, to).matchAll(TOKENS)) {
        const [colour = ""] = Object.entries(token.groups ?? {}).find(([, match]) => match) ?? [];
        marks.push(mark(colours[colour]).range(from + token.index, from + token.index + token[0].length));
      }
    }
    return Decoration.set(marks, true);
  });
  // These marks go inside those of a JSON string, so their colours show.
  return Prec.highest(decorations);
}
