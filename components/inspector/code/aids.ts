import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  startCompletion,
} from "@codemirror/autocomplete";
import { insertNewline } from "@codemirror/commands";
import { linter } from "@codemirror/lint";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { checkExpression, checkTemplate } from "@/server/expressions/check";
import type { FieldScope } from "../form/context";
import { completeIn } from "./completions";
import { highlight } from "./highlight";
import { sourceAt, type Syntax } from "./sources";

/** Highlighting and completion. The scope is asked for at each use, so the editor isn't reconfigured as it changes. */
export function writingAids(syntax: Syntax, scope: () => FieldScope): Extension {
  return [
    highlight(syntax),
    autocompletion({
      override: [(context) => completeIn(scope(), syntax, context)],
      icons: false,
      interactionDelay: 0,
    }),
    syntax === "template" ? closeSlots : [],
    // Escape closes the list of completions, and nothing around the field.
    Prec.highest(
      EditorView.domEventObservers({
        keydown(event, { state }) {
          if (event.key === "Escape" && completionStatus(state)) event.stopPropagation();
        },
      }),
    ),
  ];
}

export function underlineFaults(syntax: Syntax, scope: () => FieldScope): Extension {
  return linter(
    ({ state }) => {
      const text = state.doc.toString();
      if (text.trim() === "") return [];
      const { keys } = scope();
      const { faults } =
        syntax === "template" ? checkTemplate(text, "value", keys) : checkExpression(text, keys);
      return faults.map(({ from = 0, to = text.length, message, fix }) => ({
        from: Math.min(from, text.length - 1),
        to: Math.min(Math.max(to, from + 1), text.length),
        severity: "error",
        message: `${message} ${fix}`.replaceAll("`", ""),
      }));
    },
    // The editor is reconfigured when its field gains or loses a problem, as when a key is renamed elsewhere.
    { delay: 300, needsRefresh: ({ transactions }) => transactions.some(({ reconfigured }) => reconfigured) },
  );
}

/** Enter only takes a completion. Shift+Enter still breaks the line. */
export const singleLine = Prec.high(
  keymap.of([{ key: "Enter", run: (view) => acceptCompletion(view) || true, shift: insertNewline }]),
);

/** Typing `{{` closes the braces and lists the keys. Typing the closing ones anyway steps over them. */
const closeSlots = Prec.highest(
  EditorView.inputHandler.of((view, from, to, typed) => {
    const text = view.state.doc.toString();
    const source = sourceAt(text, "template", from);
    const rest = text.slice(to);

    if (typed === "{" && text[from - 1] === "{" && !source) {
      view.dispatch({
        changes: { from, to, insert: "{  }}" },
        selection: { anchor: from + 2 },
        userEvent: "input",
      });
      return startCompletion(view);
    }
    if (typed === " " && text.slice(from - 3, from) === "{{ " && rest.startsWith(" }}")) return true;

    const closing = typed === "}" ? stepOver(text, from) : undefined;
    if (closing) view.dispatch(closing);
    return closing !== undefined;
  }),
);

function stepOver(text: string, at: number) {
  const isSecondBrace = text[at] === "}" && sourceAt(text, "template", at - 1)?.to === at - 1;
  if (isSecondBrace) return { selection: { anchor: at + 1 } };

  const source = sourceAt(text, "template", at);
  if (!source?.closed || text.slice(at, source.to).trim() !== "") return undefined;
  if (text[at - 1] !== " ") return { selection: { anchor: source.to + 1 } };
  return { changes: { from: at, to: source.to }, selection: { anchor: at + 1 } };
}
