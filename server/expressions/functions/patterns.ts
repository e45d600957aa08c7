import { LRUCache } from "lru-cache";
import { RE2JS, RE2JSException, type Matcher } from "re2js";
import { spend, spendOnce, spendOnText, timed } from "../budget";
import { unionOf } from "../type-rules";
import { BOOLEAN, listOf, NULL, TEXT } from "../types";
import { code } from "../wording";
import { badValue, defineFunction, text, vetted } from "./define";
import { joinTexts } from "./text";

const MAX_PATTERN_LENGTH = 1000;
const MAX_PROGRAM_SIZE = 5000;

const compiled = new LRUCache<string, RE2JS>({ max: 200 });

/** RE2 never backtracks, so one search takes at most the text's length times the program's size. */
function compilePattern(pattern: string): RE2JS {
  const known = compiled.get(pattern);
  if (known) return known;

  const regex = pattern.length <= MAX_PATTERN_LENGTH ? compileAnew(pattern) : undefined;
  if (!regex || regex.programSize() > MAX_PROGRAM_SIZE) {
    throw badValue(`The pattern ${code(pattern)} is too large.`, "Shorten it, or lower its counts.");
  }
  compiled.set(pattern, regex);
  return regex;
}

function compileAnew(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw badValue(
      `The pattern ${code(pattern)} isn't valid (${error.message.replace("error parsing regexp: ", "")}).`,
      "Patterns are RE2, which has no lookaround and no backreferences.",
    );
  }
}

function prepare(value: string, pattern: string): RE2JS {
  const regex = compilePattern(pattern);
  spendOnce(pattern, 5000 + 200 * pattern.length + 20 * regex.programSize());
  spend(20 + (regex.programSize() * value.length) / 8);
  return regex;
}

/** Each of many searches may read on to the text's end, which no count can see, so these are also timed. */
function eachMatch(value: string, pattern: string, visit: (match: Matcher) => void): void {
  const matcher = prepare(value, pattern).matcher(value);
  while (timed(() => matcher.find())) {
    spend(20);
    visit(matcher);
  }
}

function captured(match: Matcher): string | null {
  return match.group(Math.min(1, match.groupCount()));
}

function expand(replacement: string, match: Matcher): string {
  spend(replacement.length);
  return replacement.replace(/\$([$\d])/g, (whole, group: string) => {
    if (group === "$") return "$";
    const piece = Number(group) > match.groupCount() ? whole : (match.group(Number(group)) ?? "");
    spendOnText(piece.length);
    return piece;
  });
}

const pattern = vetted(compilePattern);

export const PATTERN_FUNCTIONS = [
  defineFunction({
    signature: "matches(text, pattern)",
    summary: "Whether the pattern is found in the text.",
    example: "matches('Order 2041', r'(?i)^order \\d+$')",
    takes: [text, pattern],
    returns: BOOLEAN,
    run: ([value, pattern]) => prepare(value, pattern).test(value),
  }),
  defineFunction({
    signature: "match(text, pattern)",
    summary: "The first match, or its first group if the pattern has one. Null if there is none.",
    example: "match('Order #2041', r'#(\\d+)')",
    takes: [text, pattern],
    returns: unionOf([TEXT, NULL]),
    run([value, pattern]) {
      const matcher = prepare(value, pattern).matcher(value);
      return matcher.find() ? captured(matcher) : null;
    },
  }),
  defineFunction({
    signature: "matchAll(text, pattern)",
    summary: "Every match, or the first group of each.",
    example: "matchAll('3 pens, 12 pads', r'\\d+')",
    takes: [text, pattern],
    returns: listOf(TEXT),
    run([value, pattern]) {
      const found: string[] = [];
      eachMatch(value, pattern, (match) => found.push(captured(match) ?? ""));
      return found;
    },
  }),
  defineFunction({
    signature: "replacePattern(text, pattern, with)",
    summary: "The text with each match replaced. `$1` stands for the first group.",
    example: "replacePattern('31.12', r'(\\d+)\\.(\\d+)', '$2/$1')",
    takes: [text, pattern, text],
    returns: TEXT,
    run([value, pattern, replacement]) {
      const pieces: string[] = [];
      let copied = 0;
      eachMatch(value, pattern, (match) => {
        pieces.push(value.slice(copied, match.start()), expand(replacement, match));
        copied = match.end();
      });
      return joinTexts([...pieces, value.slice(copied)], "");
    },
  }),
];
