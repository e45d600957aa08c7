import { ExpressionError } from "@/server/expressions/error";
import { attempt, parseExpression } from "@/server/expressions/parse";
import { partsOf, textLiteralOf, type Expression } from "@/server/expressions/syntax";
import { findSlots } from "@/server/expressions/template-parts";
import { isObject, type Value } from "@/server/expressions/value";
import type { Analysis } from "./key-flow";
import { valueOf, type PlacedField } from "./walk-fields";

/** What is read of a value: all of it, or some of its fields. */
export interface Read {
  whole?: boolean;
  fields: Map<string, Read>;
}

/** What a pipeline reads of `input.body`. A path ends before its first index that isn't a name. */
export function readOfBody({ flows }: Analysis): Read {
  const paths = [...flows.values()]
    .flatMap(({ readings }) => [...readings.values()])
    .flatMap(({ placed }) => sourcesOf(placed))
    .map((source) => attempt(() => parseExpression(source)))
    .flatMap((parsed) => (parsed instanceof ExpressionError ? [] : pathsIn(parsed)));

  const body: Read = { fields: new Map() };
  for (const [root, key = "body", ...names] of paths) {
    if (root === "input" && key === "body") names.reduce(fieldOf, body).whole = true;
  }
  return body;
}

function fieldOf({ fields }: Read, name: string): Read {
  const field = fields.get(name) ?? { fields: new Map() };
  fields.set(name, field);
  return field;
}

function sourcesOf(placed: PlacedField): string[] {
  const texts = textsIn(valueOf(placed) ?? null);
  if (placed.field.kind !== "template") return texts;
  return texts.flatMap((text) => findSlots(text).map(({ from, to }) => text.slice(from, to)));
}

function textsIn(value: Value): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(textsIn) : [];
}

function pathsIn(expression: Expression): string[][] {
  const names = namesOf(expression);
  return names ? [names] : partsOf(expression).flatMap(pathsIn);
}

function namesOf(expression: Expression): string[] | undefined {
  if (expression.kind === "name") return [expression.name];
  if (expression.kind !== "access") return undefined;
  const name = textLiteralOf(expression.index);
  if (name === undefined) return undefined;
  const parent = namesOf(expression.of);
  return parent && [...parent, name];
}
