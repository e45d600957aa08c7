import type { Span } from "./error";
import type { Builtin } from "./functions/define";
import type { Value } from "./value";

export type Arithmetic = "+" | "-" | "*" | "/" | "%";
export type Ordering = "<" | "<=" | ">" | ">=";
export type Operator = Arithmetic | Ordering | "==" | "!=" | "in";

export const LOOPS = ["map", "filter", "exists", "exists_one", "all", "sortBy"] as const;
export type Loop = (typeof LOOPS)[number];

export type Form =
  | { kind: "literal"; value: Exclude<Value, object> }
  | { kind: "name"; name: string }
  /** `of.name` and `of['name']` alike have a literal as their index. */
  | { kind: "access"; of: Expression; index: Expression }
  | { kind: "list"; items: Expression[] }
  | { kind: "object"; entries: [name: Expression, value: Expression][] }
  | { kind: "binary"; operator: Operator; left: Expression; right: Expression }
  | { kind: "logic"; operator: "&&" | "||"; left: Expression; right: Expression }
  | { kind: "not"; of: Expression }
  | { kind: "conditional"; test: Expression; ifTrue: Expression; ifFalse: Expression }
  /** These three read a path that may be missing. */
  | { kind: "has"; of: Expression }
  | { kind: "isEmpty"; of: Expression }
  | { kind: "default"; of: Expression; fallback: Expression }
  /** `x.f(y)` is `f(x, y)`. */
  | { kind: "call"; builtin: Builtin; args: Expression[] }
  | { kind: "loop"; loop: Loop; of: Expression; variable: string; body: Expression };

export type Expression = Form & Span & { source: string };
export type ExpressionOf<Kind extends Form["kind"]> = Extract<Expression, { kind: Kind }>;

export function isRoot(name: string): name is "input" | "exchange" {
  return name === "input" || name === "exchange";
}

export function partsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "literal":
    case "name":
      return [];
    case "access":
      return [expression.of, expression.index];
    case "list":
      return expression.items;
    case "object":
      return expression.entries.flat();
    case "binary":
    case "logic":
      return [expression.left, expression.right];
    case "not":
    case "has":
    case "isEmpty":
      return [expression.of];
    case "conditional":
      return [expression.test, expression.ifTrue, expression.ifFalse];
    case "default":
      return [expression.of, expression.fallback];
    case "call":
      return expression.args;
    case "loop":
      return [expression.of, expression.body];
  }
}

export function textLiteralOf(expression: Expression): string | undefined {
  return expression.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;
}

/** The key that the expression is, if it is one: `exchange.total`, but not `input.body.total`. */
export function keyOf(expression: Expression): string | undefined {
  if (expression.kind !== "access" || expression.of.kind !== "name") return undefined;
  const name = textLiteralOf(expression.index);
  return name !== undefined && isRoot(expression.of.name) ? `${expression.of.name}.${name}` : undefined;
}

const KEYWORDS = new Set(["true", "false", "null", "in"]);

/** How a field is written: `input.body.total`, `input.headers['x-id']`. */
export function joinPath(path: string, name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.has(name) ? `${path}.${name}` : `${path}[${quote(name)}]`;
}

/** A text as a CEL literal. */
export function quote(text: string): string {
  const escaped = text.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return `'${escaped}'`;
}

/** One spelling for each path, however it was written. Undefined for what isn't a path. */
export function pathOf(expression: Expression): string | undefined {
  if (expression.kind === "name") return expression.name;
  return expression.kind === "access" ? pathInto(expression.of, expression.index) : undefined;
}

export function pathInto(of: Expression, index: Expression): string | undefined {
  const parent = pathOf(of);
  if (parent === undefined) return undefined;
  const name = textLiteralOf(index);
  return name === undefined ? `${parent}[${index.source}]` : joinPath(parent, name);
}

/** It gives a key or a part of one, and so nothing larger than the run already holds. */
export function isKeyPath(expression: Expression): boolean {
  return expression.kind === "access" && (expression.of.kind === "name" || isKeyPath(expression.of));
}
