import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { MAX_SHAPE_LENGTH } from "@/server/graph/shape-check";
import { withField } from "../form/paths";
import { itemsOf } from "./stored";

export const SCHEMA_TYPES = [
  { value: "string", label: "Text" },
  { value: "number", label: "Number" },
  { value: "integer", label: "Integer" },
  { value: "boolean", label: "Yes or no" },
  { value: "object", label: "Group" },
  { value: "array", label: "List" },
  { value: "any", label: "Anything" },
];

const COMBINING = ["anyOf", "oneOf", "allOf", "$ref", "const", "not", "if"];

export function asSchema(value: Value | undefined): ValueObject {
  return isObject(value) ? value : {};
}

function typeNames({ type }: ValueObject): Value[] {
  return type === undefined ? [] : [type].flat();
}

/** One of `SCHEMA_TYPES`, null aside. Undefined for a schema that only JSON Schema itself can say. */
export function schemaTypeOf(schema: ValueObject): string | undefined {
  if (COMBINING.some((keyword) => keyword in schema)) return undefined;
  const names = typeNames(schema).filter((name) => name !== "null");
  if (typeNames(schema).length === 0) return "enum" in schema ? undefined : "any";
  return names.length === 1 ? SCHEMA_TYPES.find(({ value }) => value === names[0])?.value : undefined;
}

export function isNullable(schema: ValueObject): boolean {
  return typeNames(schema).includes("null");
}

/** The keywords of the old type go, as they would say nothing about the new one. */
export function withType(schema: ValueObject, type: string): ValueObject {
  const described = withField({}, "description", schema.description);
  return type === "any" ? described : withNullable({ ...described, type }, isNullable(schema));
}

export function withNullable(schema: ValueObject, nullable: boolean): ValueObject {
  const [type = "null"] = typeNames(schema).filter((name) => name !== "null");
  return withChoices({ ...schema, type: nullable ? [type, "null"] : type }, choicesOf(schema));
}

export function choicesOf(schema: ValueObject): Value[] {
  return itemsOf(schema.enum).filter((choice) => choice !== null);
}

export function withChoices(schema: ValueObject, choices: Value[]): ValueObject {
  const allowed = isNullable(schema) ? [...choices, null] : choices;
  return withField(schema, "enum", choices.length > 0 ? allowed : undefined);
}

/** An object schema's fields as `{name: {schema, required}}`, so that a renamed field takes both along. */
export function propertiesOf(schema: ValueObject): ValueObject {
  const required = new Set(itemsOf(schema.required));
  const properties = Object.entries(asSchema(schema.properties));
  return Object.fromEntries(
    properties.map(([name, own]) => [name, { schema: own, required: required.has(name) }]),
  );
}

export function withProperties(schema: ValueObject, properties: ValueObject): ValueObject {
  const entries = Object.entries(properties).map(([name, property]) => ({
    name,
    property: asSchema(property),
  }));
  const listed = (name: Value) =>
    [asSchema(schema.properties), properties].some((own) => Object.hasOwn(own, String(name)));
  const required = [
    ...entries.filter(({ property }) => property.required).map(({ name }) => name),
    ...itemsOf(schema.required).filter((name) => !listed(name)),
  ];
  const schemas = Object.fromEntries(entries.map(({ name, property }) => [name, property.schema ?? {}]));
  return withField(
    { type: "object", ...schema, properties: schemas },
    "required",
    required.length > 0 ? required : undefined,
  );
}

/** Run test starts from a shape's example, so a shape that has one keeps it. One that would make it too long to save is left out. */
export function withExample(schema: ValueObject, sample: Value): ValueObject {
  const kept = { ...schema, examples: schema.examples ?? [sample] };
  return stringifyJson(kept).length <= MAX_SHAPE_LENGTH ? kept : schema;
}
