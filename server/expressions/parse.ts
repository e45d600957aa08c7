import { Environment, ParseError, type ASTNode } from "@marcbachmann/cel-js";
import { LRUCache } from "lru-cache";
import { ExpressionError, type Span } from "./error";
import { findBuiltin, FUNCTION_DOCS } from "./functions";
import { normalize, parseNumber } from "./numbers";
import { isRoot, LOOPS, type Expression, type Form, type Loop } from "./syntax";
import { code, nearest } from "./wording";

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 250;

const cel = new Environment({ limits: { maxDepth: MAX_DEPTH } });

/**
 * The editor validates a whole pipeline on each edit, which changes one text at most. Results are shared
 * between callers, and must not be changed.
 */
export function remembering<Parsed extends object>(
  parse: (text: string) => Parsed,
): (text: string) => Parsed {
  const cache = new LRUCache<string, Parsed>({
    maxSize: 1_000_000,
    sizeCalculation: (_parsed, text) => text.length + 20,
  });
  return (text) => {
    let parsed = cache.get(text);
    if (!parsed) {
      parsed = parse(text);
      cache.set(text, parsed);
    }
    return parsed;
  };
}

/** Throws a `bad_expression`. */
export const parseExpression = remembering((source) =>
  convert(parseCel(source), { variables: [], depth: 0 }),
);

/** Gives a parser's fault as a result, for callers that go on without the expression. */
export function attempt<Result>(parse: () => Result): Result | ExpressionError {
  try {
    return parse();
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

function bad(reason: string, fix: string, span?: Span): ExpressionError {
  return new ExpressionError("bad_expression", reason, fix, span);
}

function tooDeep(): ExpressionError {
  return bad(
    `The expression is nested deeper than ${MAX_DEPTH} levels.`,
    "Compute a part of it in a Set node.",
  );
}

function parseCel(source: string): ASTNode {
  if (source.trim() === "") throw bad("The expression is empty.", "Write a key, such as `input.body`.");
  if (source.length > MAX_LENGTH) {
    throw bad("The expression is longer than 10,000 characters.", "Compute a part of it in a Set node.");
  }
  try {
    return cel.parse(source).ast;
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    throw error instanceof ParseError ? explain(error, source) : error;
  }
}

const HINTS: [found: RegExp, fix: string][] = [
  [/^=/, "Compare with `==` or `!=`."],
  [/^(&|and\b)/i, "Write `&&` for “and”."],
  [/^(\||or\b)/i, "Write `||` for “or”. Functions are called as `trim(x)` or `x.trim()`."],
  [/^[“”‘’`]/, "Put text in straight quotes: 'like this'."],
  [/^[.?]/, "For a field that may be missing, write `default(input.body.name, '')`."],
  [/^\$/, "Keys begin with `input.` or `exchange.`."],
  [/^\p{L}(?<![a-z])/iu, "Put text in quotes. A field with such a name is read as `input.body['name']`."],
];

function explain(error: ParseError, source: string): ExpressionError {
  const from = Math.min(error.range?.start ?? 0, source.length);
  const span = { from, to: Math.min(Math.max(error.range?.end ?? 0, from + 1), source.length) };
  const rest = source.slice(from);
  if (error.code.startsWith("unterminated"))
    return bad("A text has no closing quote.", "Add the quote.", span);
  if (error.code === "limit_exceeded") {
    return bad("The expression is too large.", "Compute a part of it in a Set node.", span);
  }
  if (error.code.includes("escape")) {
    return bad(`${error.summary}.`, "Double the backslash, or put `r` before the text: r'\\d+'.", span);
  }
  if (!error.code.includes("expected")) return bad(`${error.summary}.`, "Correct the marked part.", span);
  if (/^\s*\{\{/.test(source)) {
    return bad("This field is an expression already.", "Remove the `{{` and `}}`.", {
      from: 0,
      to: source.length,
    });
  }
  if (rest.trim() === "") {
    const whole = { from: 0, to: source.length };
    return bad(`${code(source.trim())} ends too early.`, "Finish it, and close every bracket.", whole);
  }
  const fix =
    HINTS.find(([found]) => found.test(rest))?.[1] ?? "Look for a missing operator, comma or bracket.";
  return bad(`${code(source.slice(span.from, span.to))} is unexpected at character ${from + 1}.`, fix, span);
}

interface Place {
  /** The variables of the loops around. */
  variables: string[];
  depth: number;
}

function spanOf(node: ASTNode): Span {
  return { from: node.start, to: node.end };
}

function located(form: Form, node: ASTNode, from = node.start): Expression {
  return Object.assign(form, { from, to: node.end, source: node.input.slice(from, node.end) });
}

function convert(node: ASTNode, { variables, depth }: Place): Expression {
  if (depth > MAX_DEPTH) throw tooDeep();
  return located(formOf(node, { variables, depth: depth + 1 }), node);
}

function formOf(node: ASTNode, place: Place): Form {
  const part = (child: ASTNode) => convert(child, place);
  switch (node.op) {
    case "value":
      return literalOf(node.args, node);
    case "id":
      return { kind: "name", name: node.args };
    case ".":
    case ".?": {
      const [of, name] = node.args;
      const index = located({ kind: "literal", value: name }, node, node.end - name.length);
      return { kind: "access", of: part(of), index };
    }
    case "[]":
    case "[?]":
      return { kind: "access", of: part(node.args[0]), index: part(node.args[1]) };
    case "list":
      return { kind: "list", items: node.args.map(part) };
    case "map":
      return { kind: "object", entries: node.args.map(([name, value]) => [part(name), part(value)]) };
    case "?:":
      return {
        kind: "conditional",
        test: part(node.args[0]),
        ifTrue: part(node.args[1]),
        ifFalse: part(node.args[2]),
      };
    case "&&":
    case "||":
      return { kind: "logic", operator: node.op, left: part(node.args[0]), right: part(node.args[1]) };
    case "!_":
      return { kind: "not", of: part(node.args) };
    case "-_":
      return negationOf(part(node.args), node);
    case "call":
      return callOf(node.args[0], node.args[1], node, place);
    case "rcall":
      return callOf(node.args[0], [node.args[1], ...node.args[2]], node, place);
    default:
      return { kind: "binary", operator: node.op, left: part(node.args[0]), right: part(node.args[1]) };
  }
}

function literalOf(value: Extract<ASTNode, { op: "value" }>["args"], node: ASTNode): Form {
  if (typeof value === "object" && value !== null) {
    throw bad("Bytes and unsigned integers aren't supported.", "Write a plain text or number.", spanOf(node));
  }
  if (typeof value === "number")
    return { kind: "literal", value: parseNumber(node.input.slice(node.start, node.end)) ?? value };
  if (typeof value !== "bigint") return { kind: "literal", value };
  if (!Number.isFinite(Number(value)))
    throw bad("The number is too large.", "Write it as text.", spanOf(node));
  return { kind: "literal", value: normalize(value) };
}

function negationOf(of: Expression, node: ASTNode): Form {
  if (of.kind === "literal" && typeof of.value === "number") return { kind: "literal", value: 0 - of.value };
  if (of.kind === "literal" && typeof of.value === "bigint") return { kind: "literal", value: -of.value };
  const zero: Expression = { kind: "literal", value: 0, source: "0", ...spanOf(node) };
  return { kind: "binary", operator: "-", left: zero, right: of };
}

function callOf(name: string, nodes: ASTNode[], node: ASTNode, place: Place): Form {
  const loop = LOOPS.find((candidate) => candidate === name);
  if (loop) return loopOf(loop, nodes, node, place);

  const args = nodes.map((child) => convert(child, place));
  const [of, fallback] = args;
  if (name === "has" && of?.kind === "access" && args.length === 1) return { kind: "has", of };
  if (name === "isEmpty" && of && args.length === 1) return { kind: "isEmpty", of };
  if (name === "default" && of && fallback && args.length === 2) return { kind: "default", of, fallback };

  const builtin = findBuiltin(name);
  if (!builtin || args.length < builtin.required || args.length > builtin.parameters.length) {
    throw wrongCall(name, node);
  }
  return { kind: "call", builtin, args };
}

function loopOf(loop: Loop, nodes: ASTNode[], node: ASTNode, place: Place): Form {
  const [list, name, first, second] = nodes;
  if (!list || name?.op !== "id" || !first || nodes.length > (loop === "map" ? 4 : 3))
    throw wrongCall(loop, node);
  const variable = name.args;
  if (isRoot(variable) || place.variables.includes(variable)) {
    throw bad(
      `The name ${code(variable)} is already in use here.`,
      "Give the item another name.",
      spanOf(name),
    );
  }

  const inside = { ...place, variables: [...place.variables, variable] };
  const of = convert(list, place);
  const body = convert(first, inside);
  if (!second) return { kind: "loop", loop, of, variable, body };
  // CEL's `map(x, condition, result)` filters first.
  const kept = located({ kind: "loop", loop: "filter", of, variable, body }, node);
  return { kind: "loop", loop, of: kept, variable, body: convert(second, inside) };
}

function wrongCall(name: string, node: ASTNode): ExpressionError {
  const doc = FUNCTION_DOCS.find((candidate) => candidate.name === name);
  if (doc) {
    return bad(
      `${code(name)} is called as ${code(doc.signature)}.`,
      `For example: \`${doc.example}\`.`,
      spanOf(node),
    );
  }
  const names = FUNCTION_DOCS.map((candidate) => candidate.name);
  const meant =
    nearest(name, names) ?? names.find((known) => name.toLowerCase().includes(known.toLowerCase()));
  const fix = meant ? `Did you mean ${code(meant)}?` : "Pick one from the list of functions.";
  return bad(`There is no function ${code(name)}.`, fix, spanOf(node));
}
