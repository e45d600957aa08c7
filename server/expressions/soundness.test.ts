import fc from "fast-check";
import { expect, test } from "vitest";
import { checkExpression } from "./check";
import { compileExpression } from "./compile";
import { ROW_OPERATORS, operatorsFor, rowFieldOf, type Row } from "./condition-rows";
import { celToRows, rowsToCel } from "./conditions";
import { ExpressionError } from "./error";
import { findBuiltin, FUNCTION_DOCS } from "./functions";
import { attempt } from "./parse";
import { placeholderOf, unionOf, valueFits } from "./type-rules";
import { BOOLEAN, listOf, NULL, NUMBER, objectOf, TEXT, type FieldType, type ValueType } from "./types";
import type { Value, ValueObject } from "./value";

const record: ValueType = {
  kind: "object",
  fields: { a: { type: NUMBER }, b: { type: TEXT, optional: true }, c: { type: unionOf([NUMBER, NULL]) } },
};
const fields: Record<string, FieldType> = {
  number: { type: NUMBER },
  text: { type: TEXT },
  flag: { type: BOOLEAN },
  choice: { type: { kind: "text", choices: ["a", "b"] } },
  maybe: { type: NUMBER, optional: true },
  nullable: { type: unionOf([TEXT, NULL]) },
  mixed: { type: unionOf([TEXT, NUMBER]) },
  either: { type: unionOf([listOf(TEXT), record]) },
  numbers: { type: listOf(NUMBER), optional: true },
  records: { type: listOf(record) },
  record: { type: unionOf([record, NULL]), optional: true },
  nested: { type: unionOf([objectOf({ a: record }), objectOf({ b: TEXT })]) },
};
const keys = new Map(Object.entries(fields).map(([name, field]) => [`input.${name}`, field]));

function objectsOf(types: Record<string, FieldType>): fc.Arbitrary<ValueObject> {
  const entries = Object.entries(types);
  const model = Object.fromEntries(entries.map(([name, field]) => [name, valuesOf(field.type)]));
  const required = entries.filter(([, field]) => !field.optional).map(([name]) => name);
  return fc.record(model, { requiredKeys: required }) as fc.Arbitrary<ValueObject>;
}

function valuesOf(type: ValueType): fc.Arbitrary<Value> {
  if (type.kind === "number") return fc.constantFrom<Value>(0, 1, -2, 2.5, 2n ** 60n);
  if (type.kind === "text") return fc.constantFrom(...(type.choices ?? ["", "a", "b", "1", "2030-01-01"]));
  if (type.kind === "boolean") return fc.boolean();
  if (type.kind === "list") return fc.array(valuesOf(type.item), { maxLength: 3 });
  if (type.kind === "union") return fc.oneof(...type.of.map(valuesOf));
  return type.kind === "object" ? objectsOf(type.fields) : fc.constant(null);
}

const scopes = fc
  .sample(objectsOf(fields), { seed: 1, numRuns: 40 })
  .map((input) => ({ input, exchange: {}, now: 0 }));

/** These give values of unknown type, which only a run can check. */
const UNTYPED = ["fromJson", "values"];

/** Each `$` is a part, `#` is one and the same part throughout, and `@` is a fresh name. */
const FORMS = [
  ...["+", "-", "*", "/", "<", "==", "!=", "in", "&&", "||"].map((operator) => `($ ${operator} $)`),
  ...["$.a", "$.b", "$.c", "$[0]", "$[input.choice]", "!$", "-$", "[$, $]", "{'a': $}", "{'a': $, 'b': $}"],
  ...[
    "($ ? $ : $)",
    "(input.flag ? $ : $)",
    "default($, $)",
    "default($.a, $)",
    "default($.a.b, $)",
    "isEmpty($)",
  ],
  ...["(has(#.b) ? #.b : $)", "(!has(#.c) || #.c > 1)", "(has(#.a.b) && #.a.b == $)", "('b' in # ? #.b : $)"],
  ...["(# != null ? # : $)", "(# == null || # < $)", "(isEmpty(#) ? $ : #)", "(type(#) == 'text' ? # : $)"],
  ...["((has(#.b) || $) ? #.b : $)", "((has(#.b) && $) ? $ : #.b)", "(!(isEmpty(#.c) || $) ? #.c + 1 : $)"],
  ...["((has(#.b) || input.flag) ? #.b : $)", "((isEmpty(#.c) && input.flag) ? 0 : #.c + 1)"],
  ...["(default(#.c, null) == null ? 0 : #.c + 1)", "(type(#) != 'number' ? # : # + 1)"],
  ...["$.map(@, [@, $])", "$.map(@, @.a)", "$.sortBy(@, @)", "$.sortBy(@, @.c)", "$.exists(@, @ == $)"],
  ...[
    "$.filter(@, has(@.b))",
    "$.filter(@, @.c != null)",
    "$.filter(@, @ != null)",
    "$.map(@, has(@.b), @.b)",
  ],
  ...FUNCTION_DOCS.flatMap(({ name }) => {
    const builtin = UNTYPED.includes(name) ? undefined : findBuiltin(name);
    return builtin ? `${name}(${Array(builtin.required).fill("$").join(", ")})` : [];
  }),
];

test("what checks clean never fails on a missing key or a type, and has the type that was promised", () => {
  // New expressions are built from those that checked clean, so that deep ones are common.
  const paths = [...keys.keys()];
  const clean = ["1", "2.5", "'a'", "true", "null", "[]"];
  const picks = fc.tuple(fc.constantFrom(...FORMS), fc.array(fc.nat(), { minLength: 4, maxLength: 4 }));
  for (const [turn, [form, numbers]] of fc
    .sample(picks, { seed: 1, numRuns: 10_000, unbiased: true })
    .entries()) {
    const parts = numbers.map((n) =>
      n % 2 === 0 ? paths[(n >> 1) % paths.length] : clean[(n >> 1) % clean.length],
    );
    const same = parts.pop();
    const source = form.replace(/[$#@]/g, (mark) => ({ "#": same, "@": `v${turn}` })[mark] ?? parts.pop()!);
    const { type, faults } = checkExpression(source, keys);
    if (faults.length > 0) continue;
    // Merging can give a field of unknown type too.
    if (JSON.stringify(type).includes('"any"')) continue;
    if (source.length < 200) clean.push(source);

    const evaluate = compileExpression(source);
    for (const scope of scopes) {
      const result = attempt(() => evaluate(scope));
      const isSound =
        result instanceof ExpressionError ? result.code === "bad_value" : valueFits(result, type);
      if (!isSound) expect.fail(`${source} gave ${String(result)}`);
    }
  }
  expect(clean.length).toBeGreaterThan(1500);
});

test("a placeholder has its type", () => {
  for (const { type } of keys.values()) expect(valueFits(placeholderOf(type), type)).toBe(true);
});

test("rows check clean, and read back as they were", () => {
  const typed: Record<string, string> = { flag: "true", choice: "a", text: "it's", nullable: "a" };
  const names = [
    "number",
    "text",
    "flag",
    "choice",
    "maybe",
    "nullable",
    "mixed",
    "numbers",
    "record.c",
    "record.b",
  ];
  const offered = names.flatMap((name) =>
    operatorsFor(rowFieldOf(`input.${name}`, keys).type).map((operator): Row => {
      const values = ROW_OPERATORS[operator].takes === "nothing" ? [] : [typed[name] ?? "1"];
      return { field: `input.${name}`, operator, values };
    }),
  );
  const lists = fc.array(fc.constantFrom(...offered), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom("all", "any"), lists, (match, rows) => {
      const source = rowsToCel({ match, rows }, keys);
      expect(checkExpression(source, keys, BOOLEAN).faults, source).toEqual([]);
      expect(celToRows(source, keys), source).toEqual({ match, rows });
    }),
    { seed: 1, numRuns: 600 },
  );
});
