import { spend, spendOnText } from "../budget";
import { toText } from "../placement";
import { BOOLEAN, listOf, TEXT } from "../types";
import { any, defineFunction, list, number, optional, text } from "./define";

/** The ampersand comes first, as the others bring new ones. */
const MARKUP_ESCAPES = [
  ["&", "&amp;"],
  ["<", "&lt;"],
  [">", "&gt;"],
] as const;

/** By code points, so that cutting a text never halves an emoji. */
export function charactersOf(value: string): string | string[] {
  if (!/[\ud800-\udfff]/.test(value)) return value;
  spend(value.length);
  return Array.from(value);
}

export function joinTexts(pieces: string[], separator: string): string {
  spendOnText(pieces.reduce((length, piece) => length + piece.length + separator.length, 0));
  return pieces.join(separator);
}

function split(value: string, separator: string): string[] {
  const pieces = separator === "" ? Array.from(value) : value.split(separator);
  spend(pieces.length);
  return pieces;
}

export const TEXT_FUNCTIONS = [
  defineFunction({
    signature: "contains(value, part)",
    summary: "Whether a text has this part, or a list has an item that reads as this text. Case matters.",
    example: "'refund please'.contains('refund')",
    takes: [any, text],
    returns: BOOLEAN,
    run: ([value, part]) =>
      Array.isArray(value) ? value.some((item) => toText(item) === part) : toText(value).includes(part),
  }),
  defineFunction({
    signature: "startsWith(text, part)",
    summary: "Whether the text begins with this part.",
    example: "'refs/heads/main'.startsWith('refs/')",
    takes: [text, text],
    returns: BOOLEAN,
    run: ([value, part]) => value.startsWith(part),
  }),
  defineFunction({
    signature: "endsWith(text, part)",
    summary: "Whether the text ends with this part.",
    example: "'sales@example.com'.endsWith('@example.com')",
    takes: [text, text],
    returns: BOOLEAN,
    run: ([value, part]) => value.endsWith(part),
  }),
  defineFunction({
    signature: "trim(text)",
    summary: "The text without white space at its ends.",
    example: "trim('  hello ')",
    takes: [text],
    returns: TEXT,
    run: ([value]) => value.trim(),
  }),
  defineFunction({
    signature: "lower(text)",
    summary: "The text in lower case, in any script.",
    example: "lower('Größe')",
    takes: [text],
    returns: TEXT,
    run: ([value]) => value.toLowerCase(),
  }),
  defineFunction({
    signature: "upper(text)",
    summary: "The text in upper case, in any script.",
    example: "upper('eur')",
    takes: [text],
    returns: TEXT,
    run: ([value]) => value.toUpperCase(),
  }),
  defineFunction({
    signature: "split(text, separator)",
    summary: "The pieces between the separators.",
    example: "split('a,b,c', ',')",
    takes: [text, text],
    returns: listOf(TEXT),
    run: ([value, separator]) => split(value, separator),
  }),
  defineFunction({
    signature: "join(list, separator?)",
    summary: "The items as one text.",
    example: "join(['a', 1, true], ', ')",
    takes: [list, optional(text)],
    returns: TEXT,
    run: ([items, separator = ""]) => joinTexts(items.map(toText), separator),
  }),
  defineFunction({
    signature: "replace(text, part, with)",
    summary: "The text with each occurrence of a part replaced.",
    example: "replace('1 000 000', ' ', '')",
    takes: [text, text, text],
    returns: TEXT,
    run: ([value, part, replacement]) => joinTexts(split(value, part), replacement),
  }),
  defineFunction({
    signature: "escapeMarkup(text)",
    summary: "The text with `&`, `<` and `>` escaped, for a Slack message or between HTML tags.",
    example: "escapeMarkup('<b> & co')",
    takes: [text],
    returns: TEXT,
    run: ([value]) =>
      MARKUP_ESCAPES.reduce((escaped, [sign, entity]) => joinTexts(split(escaped, sign), entity), value),
  }),
  defineFunction({
    signature: "substring(text, from, to?)",
    summary: "The characters from one position up to another. A negative position counts from the end.",
    example: "substring('INV-2041', 4)",
    takes: [text, number, optional(number)],
    returns: TEXT,
    run([value, from, to = Infinity]) {
      const part = charactersOf(value).slice(Number(from), Number(to));
      return typeof part === "string" ? part : part.join("");
    },
  }),
];
