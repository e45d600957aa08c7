import { rowFieldOf, type Row, type RowField, type RowOperator, type Rows } from "./condition-rows";
import { ExpressionError } from "./error";
import { parseNumber } from "./numbers";
import { attempt, parseExpression } from "./parse";
import { isRoot, quote, type Expression, type ExpressionOf } from "./syntax";
import { isAssignable } from "./type-rules";
import { TEXT, type KeyTypes, type ValueType } from "./types";

const ORDERINGS = { greater: ">", at_least: ">=", less: "<", at_most: "<=" } as const;
const METHODS = {
  contains: "contains",
  starts_with: "startsWith",
  ends_with: "endsWith",
  matches: "matches",
} as const;
const OPPOSITES = {
  is: "is_not",
  contains: "not_contains",
  one_of: "none_of",
  empty: "not_empty",
  exists: "missing",
} as const;

function nameIn<Name extends string>(table: Record<Name, string>, value: string): Name | undefined {
  for (const name in table) if (table[name] === value) return name;
  return undefined;
}

/** Rows with no field yet are left out, so no rows give an empty text. */
export function rowsToCel({ match, rows }: Rows, keys: KeyTypes): string {
  return rows
    .filter(({ field }) => field.trim() !== "")
    .map((row) => writeRow(row, rowFieldOf(row.field, keys)))
    .join(match === "all" ? " && " : " || ");
}

function writeRow({ field, operator, values }: Row, known: RowField): string {
  const [value = ""] = values;
  const read = known.uncertain ? `default(${field}, null)` : field;
  switch (operator) {
    case "is":
    case "is_not": {
      const [subject, literal] = comparable(read, known.type, [value]);
      return `${subject} ${operator === "is" ? "==" : "!="} ${literal}`;
    }
    case "one_of": {
      const [subject, literals] = comparable(read, known.type, values);
      return `${subject} in [${literals}]`;
    }
    case "contains":
      return `${read}.contains(${quote(value)})`;
    case "starts_with":
    case "ends_with":
    case "matches": {
      const isText = !known.uncertain && known.type.kind !== "any" && isAssignable(known.type, TEXT);
      return `${isText ? field : `string(${read})`}.${METHODS[operator]}(${quote(value)})`;
    }
    case "greater":
    case "at_least":
    case "less":
    case "at_most": {
      const number = parseNumber(value.trim());
      const subject = number === undefined || known.type.kind === "number" ? field : `number(${field})`;
      const test = `${subject} ${ORDERINGS[operator]} ${number ?? quote(value)}`;
      return known.uncertain ? `!isEmpty(${field}) && ${test}` : test;
    }
    case "empty":
      return `isEmpty(${field})`;
    case "exists":
      return `has(${field})`;
    default: {
      const positive = writeRow({ field, operator: nameIn(OPPOSITES, operator) ?? "is", values }, known);
      return operator === "not_empty" || operator === "missing" ? `!${positive}` : `!(${positive})`;
    }
  }
}

/** Writes the values as the field's type. Where that isn't known, 123 and '123' must both match, so as text. */
function comparable(subject: string, type: ValueType, values: string[]): [subject: string, literals: string] {
  const quoted = values.map(quote).join(", ");
  if (type.kind === "number") {
    return [subject, values.map((value) => parseNumber(value.trim()) ?? quote(value)).join(", ")];
  }
  if (type.kind === "boolean") {
    return [subject, values.map((value) => (isBooleanWord(value) ? value : quote(value))).join(", ")];
  }
  const mayBeOther = values.some((value) => isBooleanWord(value) || parseNumber(value) !== undefined);
  const asItIs = type.kind === "any" ? !mayBeOther : isAssignable(type, TEXT);
  return [asItIs ? subject : `string(${subject})`, quoted];
}

function isBooleanWord(value: string): boolean {
  return value === "true" || value === "false";
}

/** Undefined for CEL that rows can't show, or couldn't write back without changing what it means. */
export function celToRows(source: string, keys: KeyTypes): Rows | undefined {
  if (source.trim() === "") return { match: "all", rows: [] };
  const expression = attempt(() => parseExpression(source));
  if (expression instanceof ExpressionError) return undefined;

  const groups = termsOf(expression, "||").map((term) => readRows(termsOf(term, "&&"), keys));
  if (!groups.every((group) => group !== undefined)) return undefined;
  if (groups.length === 1) return { match: "all", rows: groups.flat() };
  return groups.every((group) => group.length === 1) ? { match: "any", rows: groups.flat() } : undefined;
}

function termsOf(expression: Expression, operator: "&&" | "||"): Expression[] {
  if (expression.kind !== "logic" || expression.operator !== operator) return [expression];
  return [...termsOf(expression.left, operator), ...termsOf(expression.right, operator)];
}

function readRows(terms: Expression[], keys: KeyTypes): Row[] | undefined {
  const rows: Row[] = [];
  for (const term of terms) {
    const row = readRow(term, keys);
    if (!row) return undefined;
    // An ordering of an uncertain field writes its own guard.
    const guard = rows.at(-1);
    const isGuard = guard?.operator === "not_empty" && guard.field === row.field && row.operator in ORDERINGS;
    if (isGuard && rowFieldOf(row.field, keys).uncertain) rows.pop();
    rows.push(row);
  }
  return rows;
}

function readRow(term: Expression, keys: KeyTypes): Row | undefined {
  function row(
    subject: Expression | undefined,
    operator: RowOperator | undefined,
    literals: Expression[] = [],
  ) {
    const field = subject && fieldOf(subject, keys);
    const values = literals.map((literal) => (literal.kind === "literal" ? literal.value : null));
    if (!field || !operator || values.includes(null)) return undefined;
    return { field, operator, values: values.map(String) };
  }

  switch (term.kind) {
    case "has":
      return row(term.of, "exists");
    case "isEmpty":
      return row(term.of, "empty");
    case "access":
      return row(term, "is", [{ ...term, kind: "literal", value: true }]);
    case "not": {
      const positive = readRow(term.of, keys);
      const operator = Object.entries(OPPOSITES).find(([name]) => name === positive?.operator)?.[1];
      return positive && operator && { ...positive, operator };
    }
    case "call": {
      const [subject, ...literals] = term.args;
      return row(unwrap(subject, "string"), nameIn(METHODS, term.builtin.name), literals);
    }
    case "binary": {
      const { operator, left, right } = term;
      if (operator === "==" || operator === "!=") {
        return row(unwrap(left, "string"), operator === "==" ? "is" : "is_not", [right]);
      }
      if (operator !== "in")
        return isPlainOrdering(term)
          ? row(unwrap(left, "number"), nameIn(ORDERINGS, operator), [right])
          : undefined;
      if (right.kind === "list") return row(unwrap(left, "string"), "one_of", right.items);
      return isList(right, keys) ? row(right, "contains", [left]) : undefined;
    }
    default:
      return undefined;
  }
}

/** A row would compare `'9' > '10'` as numbers, and has no place for a fallback. */
function isPlainOrdering({ left, right }: ExpressionOf<"binary">): boolean {
  const isNumberInText =
    right.kind === "literal" &&
    typeof right.value === "string" &&
    parseNumber(right.value.trim()) !== undefined;
  return !isNumberInText && unwrap(left, "number")?.kind === "access";
}

function unwrap(expression: Expression | undefined, conversion: string): Expression | undefined {
  return expression?.kind === "call" && expression.builtin.name === conversion
    ? expression.args[0]
    : expression;
}

function isList(subject: Expression, keys: KeyTypes): boolean {
  const field = fieldOf(subject, keys);
  return field !== undefined && rowFieldOf(field, keys).type.kind === "list";
}

function fieldOf(subject: Expression, keys: KeyTypes): string | undefined {
  if (subject.kind !== "default") return isFixedPath(subject) ? subject.source : undefined;
  const field = fieldOf(subject.of, keys);
  const isBlank = subject.fallback.source === "null";
  return field && isBlank && rowFieldOf(field, keys).uncertain ? field : undefined;
}

function isFixedPath(expression: Expression): boolean {
  if (expression.kind !== "access" || expression.index.kind !== "literal") return false;
  return expression.of.kind === "name" ? isRoot(expression.of.name) : isFixedPath(expression.of);
}
