import { closest, distance } from "fastest-levenshtein";
import { kindOf, type Value, type ValueKind } from "./value";

export const KIND_NAMES: Record<ValueKind, string> = {
  null: "null",
  boolean: "a boolean",
  number: "a number",
  text: "text",
  list: "a list",
  object: "an object",
};

export function describeValue(value: Value): string {
  return KIND_NAMES[kindOf(value)];
}

export function shorten(text: string, length = 80): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

export function code(source: string): string {
  return `\`${shorten(source)}\``;
}

const NAMES_SHOWN = 12;

export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map(code).join(", ");
  return names.length > NAMES_SHOWN ? `${shown} and ${names.length - NAMES_SHOWN} more` : shown;
}

/** The candidate that was probably meant, if one is close enough. */
export function nearest(name: string, candidates: readonly string[]): string | undefined {
  const wanted = name.toLowerCase();
  const lowered = candidates.map((candidate) => candidate.toLowerCase());
  if (lowered.length === 0) return undefined;
  const best = closest(wanted, lowered);
  const allowed = Math.min(Math.max(2, wanted.length / 3), wanted.length - 1);
  return distance(wanted, best) <= allowed ? candidates[lowered.indexOf(best)] : undefined;
}

/** How to get from what `source` is to what is needed. */
export function conversionFix(source: string, found: ValueKind, needed: ValueKind | undefined): string {
  const shown = shorten(source);
  if (found === "null")
    return `Test \`${shown} != null\` first, or give a fallback with \`default(${shown}, …)\`.`;
  if (needed === "text") return `Convert it with \`string(${shown})\`.`;
  if (needed === "number" && found === "text") return `Convert it with \`number(${shown})\`.`;
  if (needed === "number" && found === "list") return `Count its items with \`size(${shown})\`.`;
  if (needed === "boolean") return `Compare it with something, or test \`!isEmpty(${shown})\`.`;
  if (needed === "list" && found === "text")
    return `Make a list with \`split(${shown}, ',')\` or \`fromJson(${shown})\`.`;
  if (needed === "list" && found === "object") return `Read a list inside it, or use \`values(${shown})\`.`;
  if (needed === "object" && found === "text")
    return `If it holds JSON, read it with \`fromJson(${shown})\`.`;
  if (needed === "object" && found === "list") return `Pick an item first, as in \`${shown}[0]\`.`;
  return "Use a value of that type.";
}

interface Operand {
  source: string;
  kind: ValueKind;
}

/** How to make the two sides of an operator agree. */
export function operandsFix(operator: string, left: Operand, right: Operand): string {
  const sides = [left, right];
  const missing = sides.find((side) => side.kind === "null");
  if (missing) return conversionFix(missing.source, "null", undefined);

  const text = sides.find((side) => side.kind === "text");
  const other = sides.find((side) => side.kind !== "text");
  if (!text) return "Make both sides numbers.";
  if (!other) return "Convert both with `number(…)`.";
  const asText = code(`string(${other.source})`);
  if (other.kind === "boolean") return `Convert one side: ${code(`bool(${text.source})`)} or ${asText}.`;
  if (other.kind !== "number" || !"+ == != in < <= > >=".split(" ").includes(operator)) {
    return conversionFix(text.source, "text", other.kind);
  }
  return `Convert one side: ${code(`number(${text.source})`)} or ${asText}.`;
}

export function guardFix(source: string): string {
  const shown = shorten(source);
  return `Test \`has(${shown})\` first, or give a fallback with \`default(${shown}, …)\`.`;
}
