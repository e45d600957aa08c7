import { MAX_JSON_DEPTH } from "./json";
import { typeOfValue, unionOf } from "./type-rules";
import { ANY, BOOLEAN, listOf, NULL, NUMBER, TEXT, type FieldType, type ValueType } from "./types";
import { isObject, kindOf, ownField, type Value, type ValueObject } from "./value";

/** References can make a small schema stand for a huge type. What lies past this is `any`. */
const MAX_PARTS = 10_000;

interface Reader {
  root: Value;
  partsLeft: number;
  /** The schemas being read, so that one that refers to itself ends. */
  open: Set<Value>;
}

const types = new WeakMap<ValueObject, ValueType>();

/**
 * A type that every value which fits the JSON Schema has; what it can't express is `any`. A field that the
 * schema doesn't list is unknown, unless the schema lists none or says that there may be others.
 */
export function typeOfShape(shape: Value): ValueType {
  if (!isObject(shape)) return ANY;
  let type = types.get(shape);
  if (!type) {
    type = read(shape, { root: shape, partsLeft: MAX_PARTS, open: new Set() });
    types.set(shape, type);
  }
  return type;
}

function read(schema: Value | undefined, reader: Reader): ValueType {
  if (!isObject(schema) || reader.open.has(schema)) return ANY;
  if (reader.partsLeft-- <= 0 || reader.open.size > MAX_JSON_DEPTH) return ANY;
  reader.open.add(schema);
  // A value fits all of these at once.
  const parts = listAt(schema.allOf);
  const views = [readOwn(schema, reader), ...parts.map((part) => read(part, reader))];
  if (typeof schema.$ref === "string") views.push(read(resolve(schema.$ref, reader.root), reader));
  for (const alternatives of [schema.anyOf, schema.oneOf]) {
    if (Array.isArray(alternatives)) views.push(unionOf(alternatives.map((part) => read(part, reader))));
  }
  // With no `type` beside them, `properties` and `required` say something only once it is known to be an object.
  const untyped = [schema, ...parts].filter(isObject).filter((part) => part.type === undefined);
  if (views.some((view) => view.kind === "object"))
    views.push(...untyped.map((part) => readObject(part, reader)));
  reader.open.delete(schema);
  const type = views.reduce(combine);
  return schema.nullable === true ? unionOf([type, NULL]) : type;
}

function listAt(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

function resolve(reference: string, root: Value): Value | undefined {
  const [anchor, ...names] = reference.split("/");
  let found = anchor === "#" ? root : undefined;
  for (const name of names) {
    found = isObject(found) ? ownField(found, name.replaceAll("~1", "/").replaceAll("~0", "~")) : undefined;
  }
  return found;
}

/** Either type alone is true of the value. Of two objects, it has the fields of both. */
function combine(a: ValueType, b: ValueType): ValueType {
  if (a.kind !== "object" || b.kind !== "object") return a.kind === "any" ? b : a;
  const own = Object.entries(a.fields).map(([name, field]): [string, FieldType] => {
    const other = ownField(b.fields, name);
    if (!other) return [name, field];
    return [name, { type: combine(field.type, other.type), optional: field.optional && other.optional }];
  });
  const fields = { ...b.fields, ...Object.fromEntries(own) };
  return a.rest && b.rest
    ? { kind: "object", fields, rest: a.rest }
    : { kind: "object", fields, partial: true };
}

function readOwn(schema: ValueObject, reader: Reader): ValueType {
  const allowed = schema.const === undefined ? schema.enum : [schema.const];
  if (Array.isArray(allowed)) {
    const choices = allowed.filter((value) => typeof value === "string");
    const others = allowed.filter((value) => typeof value !== "string").map(typeOfValue);
    return unionOf(choices.length > 0 ? [{ kind: "text", choices }, ...others] : others);
  }
  // Without `type`, a value of any other kind fits too, whatever `properties` says.
  if (schema.type === undefined) return ANY;
  return unionOf([schema.type].flat().map((name) => readKind(name, schema, reader)));
}

function readKind(name: Value, schema: ValueObject, reader: Reader): ValueType {
  switch (name) {
    case "null":
      return NULL;
    case "boolean":
      return BOOLEAN;
    case "integer":
    case "number":
      return NUMBER;
    case "string":
      return TEXT;
    case "array":
      return listOf(schema.prefixItems ? ANY : read(schema.items, reader));
    case "object":
      return readObject(schema, reader);
    default:
      return ANY;
  }
}

function readObject(schema: ValueObject, reader: Reader): ValueType {
  const properties = isObject(schema.properties) ? schema.properties : {};
  const required = new Set(listAt(schema.required).filter((name) => typeof name === "string"));
  const entries = [...new Set([...Object.keys(properties), ...required])].map((name): [string, FieldType] => {
    const type = read(ownField(properties, name), reader);
    return [name, required.has(name) ? { type } : { type, optional: true }];
  });
  const fields = Object.fromEntries(entries);

  const { additionalProperties = Object.keys(properties).length === 0, patternProperties } = schema;
  if (patternProperties) return { kind: "object", fields, rest: ANY };
  if (!additionalProperties)
    return { kind: "object", fields, partial: schema.additionalProperties !== false };
  return { kind: "object", fields, rest: read(additionalProperties, reader) };
}

/**
 * A JSON Schema that the sample fits, and that takes from it only what a sample can show. A null says
 * nothing about its field, which may then be anything or absent; an integer may have a fraction next time.
 */
export function inferShape(sample: Value): ValueObject {
  return shapeOfAll([sample]);
}

function shapeOfAll(samples: Value[]): ValueObject {
  const given = samples.filter((sample) => sample !== null);
  const [kind, ...otherKinds] = new Set(given.map(kindOf));
  if (!kind || otherKinds.length > 0) return {};

  const name = {
    text: "string",
    list: "array",
    object: "object",
    number: "number",
    boolean: "boolean",
    null: "null",
  }[kind];
  const type = given.length < samples.length ? [name, "null"] : name;
  if (kind === "list") return { type, items: shapeOfAll(given.flat()) };
  return kind === "object" ? { type, ...shapeOfFields(given.filter(isObject)) } : { type };
}

function shapeOfFields(samples: ValueObject[]): ValueObject {
  const seen = new Map<string, Value[]>();
  for (const [name, value] of samples.flatMap((sample) => Object.entries(sample))) {
    const values = seen.get(name) ?? [];
    values.push(value);
    seen.set(name, values);
  }
  if (seen.size === 0) return {};

  const fields = [...seen];
  const certain = fields.filter(([, values]) => values.length === samples.length && !values.includes(null));
  return {
    properties: Object.fromEntries(fields.map(([name, values]) => [name, shapeOfAll(values)])),
    required: certain.map(([name]) => name),
  };
}
