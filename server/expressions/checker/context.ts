import type { Span } from "../error";
import { describeType, isAssignable, kindsOf, membersOf } from "../type-rules";
import type { KeyTypes, ValueType } from "../types";
import { code, conversionFix } from "../wording";

export interface Fault extends Partial<Span> {
  code: "bad_expression" | "unknown_key" | "maybe_key" | "type_mismatch";
  message: string;
  fix: string;
  /** The key, when it is a whole key that is unknown or may be absent. */
  key?: string;
}

export interface Context {
  keys: KeyTypes;
  variables: ReadonlyMap<string, ValueType>;
  /** What the conditions around this place have proved. */
  facts: readonly string[];
  /** What conditions in earlier nodes proved about the keys read so far. */
  inherited: string[];
  faults: Fault[];
}

export function assuming(context: Context, facts: string[]): Context {
  return facts.length === 0 ? context : { ...context, facts: [...context.facts, ...facts] };
}

export function report(context: Context, at: Span, fault: Fault): void {
  context.faults.push({ ...fault, from: at.from, to: at.to });
}

/** Why a value of this type can't be used there, if it can't. */
export function misfit(source: string, type: ValueType, needed: ValueType, user: string): Fault | undefined {
  if (isAssignable(type, needed)) return undefined;
  const message = `${code(source)} is ${describeType(type)}, and ${user} needs ${describeType(needed)}.`;
  return { code: "type_mismatch", message, fix: misfitFix(source, type, needed) };
}

function misfitFix(source: string, type: ValueType, needed: ValueType): string {
  if (needed.kind === "prompt") return "Use a key that holds a role's text, on its own.";
  const wrong = membersOf(type).filter((member) => !isAssignable(member, needed));
  const [found = "null"] = wrong.flatMap(kindsOf);
  const wanted = kindsOf(needed);
  if (!wanted.includes(found)) return conversionFix(source, found, wanted[0]);
  return found === "list"
    ? "Convert or filter the items first, with `map` or `filter`."
    : `Give it ${describeType(needed)}.`;
}

export function demand(
  context: Context,
  at: Span & { source: string },
  type: ValueType,
  needed: ValueType,
  user: string,
): boolean {
  const fault = misfit(at.source, type, needed, user);
  if (fault) report(context, at, fault);
  return !fault;
}
