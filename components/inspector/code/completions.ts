import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
} from "@codemirror/autocomplete";
import { summarise } from "@/components/values/summarise";
import { FUNCTION_DOCS } from "@/server/expressions/functions";
import type { FieldScope } from "../form/context";
import { findPlace, keysOf, likelyTypeOf, partsOf, type Place, placesIn, typeLabel } from "./places";
import { sourceAt, type Syntax } from "./sources";

const PATH_THEN_DOT = /(?<![\w.])((?:input|exchange)(?:\.\w+|\[(?:\d+|'[^']*')\])*)\.$/;
const CLOSED_TEXTS = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;
/** No path is longer, and it bounds what the patterns read. */
const LOOK_BACK = 500;

const functions: Completion[] = FUNCTION_DOCS.map(({ name, signature, summary, example }) => ({
  label: name,
  detail: signature.slice(name.length),
  info: `${summary} For example: ${example}`,
  apply: snippet(`${name}(\${})`),
  boost: -50,
}));

export function completeIn(
  scope: FieldScope,
  syntax: Syntax,
  context: CompletionContext,
): CompletionResult | null {
  const text = context.state.doc.toString();
  const source = sourceAt(text, syntax, context.pos);
  if (!source) return null;
  const typed = text.slice(source.from, context.pos);
  if (/['"]/.test(typed.replace(CLOSED_TEXTS, ""))) return null;

  const word = /\w*$/.exec(typed.slice(-LOOK_BACK))?.[0] ?? "";
  const before = typed.slice(0, typed.length - word.length).slice(-LOOK_BACK);
  const result = (options: Completion[]) => ({ from: context.pos - word.length, options, validFor: /^\w*$/ });

  const parent = PATH_THEN_DOT.exec(before)?.[1];
  if (parent) return result(optionsAfter(scope, parent));
  if (before.endsWith(".")) return /\d\.$/.test(before) ? null : result(functions);
  if (/^(\d|true$|false$|null$|in$)/.test(word) || (word === "" && !context.explicit)) return null;
  return result([...placesIn(scope).map((place) => optionFor(place, place.path)), ...functions]);
}

function optionsAfter(scope: FieldScope, parent: string): Completion[] {
  if (parent === "input" || parent === "exchange") {
    const keys = keysOf(scope).filter(({ path }) => path.startsWith(`${parent}.`));
    return keys.map((key) => optionFor(key, key.path.slice(parent.length + 1)));
  }

  const place = findPlace(scope, parent);
  if (!place) return [];
  const { kind } = likelyTypeOf(place);
  const parts = partsOf(place).map((part) => partOption(part, part.path.slice(place.path.length)));
  return kind === "object" || kind === "any" ? parts : [...parts, ...functions];
}

/** A step in brackets, such as `['x-id']`, takes the place of the dot that was typed. */
function partOption(part: Place, step: string): Completion {
  if (step.startsWith(".")) return optionFor(part, step.slice(1));
  return {
    ...optionFor(part, step.replace(/^\['(.*)'\]$/, "$1")),
    apply(view, _completion, from, to) {
      const selection = { anchor: from - 1 + step.length };
      view.dispatch({
        changes: { from: from - 1, to, insert: step },
        selection,
        userEvent: "input.complete",
      });
    },
  };
}

function optionFor(place: Place, label: string): Completion {
  return {
    label,
    detail: typeLabel(place),
    info: place.value === undefined ? undefined : `Last run: ${summarise(place.value, 160)}`,
    boost: -place.path.split(/[.[]/).length,
  };
}
