import { checkExpression } from "./check";
import { kindsOf, membersOf, withoutNull } from "./type-rules";
import type { KeyTypes, ValueType } from "./types";
import type { ValueKind } from "./value";

interface OperatorSpec {
  label: string;
  takes: "nothing" | "value" | "values";
  /** The kinds of field that it is offered for. Left out, all. */
  kinds?: ValueKind[];
}

const scalars: ValueKind[] = ["text", "number", "boolean"];
const ordered: ValueKind[] = ["number", "text"];

const operators = {
  is: { label: "is", takes: "value", kinds: scalars },
  is_not: { label: "is not", takes: "value", kinds: scalars },
  contains: { label: "contains", takes: "value", kinds: ["text", "list"] },
  not_contains: { label: "doesn't contain", takes: "value", kinds: ["text", "list"] },
  starts_with: { label: "starts with", takes: "value", kinds: ["text"] },
  ends_with: { label: "ends with", takes: "value", kinds: ["text"] },
  matches: { label: "matches the pattern", takes: "value", kinds: ["text"] },
  greater: { label: "is greater than", takes: "value", kinds: ordered },
  at_least: { label: "is at least", takes: "value", kinds: ordered },
  less: { label: "is less than", takes: "value", kinds: ordered },
  at_most: { label: "is at most", takes: "value", kinds: ordered },
  one_of: { label: "is one of", takes: "values", kinds: ordered },
  none_of: { label: "is none of", takes: "values", kinds: ordered },
  empty: { label: "is empty", takes: "nothing" },
  not_empty: { label: "is not empty", takes: "nothing" },
  exists: { label: "exists", takes: "nothing" },
  missing: { label: "doesn't exist", takes: "nothing" },
} satisfies Record<string, OperatorSpec>;

export type RowOperator = keyof typeof operators;
export const ROW_OPERATORS: Record<RowOperator, OperatorSpec> = operators;

export interface Row {
  /** A path: `input.body.total`. */
  field: string;
  operator: RowOperator;
  /** As a person types them, with no quotes: none, one or several, as the operator takes. */
  values: string[];
}

export interface Rows {
  match: "all" | "any";
  rows: Row[];
}

export interface RowField {
  /** Without null. */
  type: ValueType;
  /** It is known that it may be missing or null, so a row has to allow for that. */
  uncertain: boolean;
}

export function rowFieldOf(field: string, keys: KeyTypes): RowField {
  const { type } = checkExpression(`default(${field}, null)`, keys);
  const strict = checkExpression(field, keys);
  const mayFail = strict.faults.some(({ code }) => code === "maybe_key" || code === "type_mismatch");
  return { type: withoutNull(type), uncertain: mayFail || kindsOf(strict.type).includes("null") };
}

/** The operators that make sense for a field of this type. */
export function operatorsFor(type: ValueType): RowOperator[] {
  const kinds = kindsOf(type);
  // Object.keys forgets that these are the table's own names.
  return (Object.keys(ROW_OPERATORS) as RowOperator[]).filter(
    (name) => kinds.length === 0 || (ROW_OPERATORS[name].kinds?.some((kind) => kinds.includes(kind)) ?? true),
  );
}

/** The values to pick from, for an enum or a boolean. */
export function choicesFor(type: ValueType): string[] | undefined {
  const [only, ...others] = membersOf(withoutNull(type));
  if (others.length > 0) return undefined;
  if (only?.kind === "boolean") return ["true", "false"];
  return only?.kind === "text" ? only.choices : undefined;
}
