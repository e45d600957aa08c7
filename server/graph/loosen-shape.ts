import { inferShape } from "@/server/expressions/shape";
import { isObject, ownField, type Value, type ValueObject } from "@/server/expressions/value";
import type { Read } from "./read-paths";

/**
 * One sample can't show which fields may be null or absent, so a shape that was inferred from it refuses
 * payloads that the pipeline could handle. These make it take more, and keep its names for completion.
 */

/** How many fields the shape requires, although nothing reads them. */
export function countUnreadRequired(shape: Value, read?: Read): number {
  if (!isObject(shape) || read?.whole) return 0;
  const required = new Set(listOf(shape.required));
  return propertiesOf(shape).reduce(
    (count, [name, own]) => {
      const below = read?.fields.get(name);
      return count + Number(required.has(name) && !below) + countUnreadRequired(own, below);
    },
    countUnreadRequired(shape.items ?? null, read),
  );
}

/** Each field that isn't read may be absent or null. What is read stays as it is, with all inside it. */
export function requireOnly(shape: Value, read?: Read): Value {
  if (!isObject(shape) || read?.whole) return shape;
  const loose = { ...shape };
  if (shape.items !== undefined) loose.items = requireOnly(shape.items, read);
  if (!isObject(shape.properties)) return loose;

  loose.properties = Object.fromEntries(
    propertiesOf(shape).map(([name, own]) => {
      const below = read?.fields.get(name);
      return [name, below ? requireOnly(own, below) : orNull(requireOnly(own))];
    }),
  );
  loose.required = listOf(shape.required).filter((name) => read?.fields.has(String(name)));
  return loose;
}

/** The shape with its types and required fields eased as far as this sample needs, and the sample's new fields. */
export function widenShape(shape: Value, sample: Value): Value {
  if (!isObject(shape) || shape.type === undefined) return shape;
  if (sample === null) return orNull(shape);
  const types = [shape.type].flat();
  const { type } = inferShape(sample);
  if (!types.some((each) => each === type || (each === "integer" && Number.isInteger(sample)))) return {};

  if (Array.isArray(sample)) return { ...shape, items: sample.reduce(widenShape, shape.items ?? {}) };
  if (!isObject(sample)) return shape;
  const properties = new Map(propertiesOf(shape));
  for (const [name, value] of Object.entries(sample)) {
    const known = properties.get(name);
    properties.set(name, known === undefined ? inferShape(value) : widenShape(known, value));
  }
  const required = listOf(shape.required).filter((name) => ownField(sample, String(name)) !== undefined);
  return { ...shape, properties: Object.fromEntries(properties), required };
}

function orNull(shape: Value): Value {
  if (!isObject(shape) || shape.type === undefined) return shape;
  const nullable: ValueObject = { ...shape, type: [...new Set([shape.type, "null"].flat())] };
  if (Array.isArray(shape.enum)) nullable.enum = [...new Set([...shape.enum, null])];
  return nullable;
}

function propertiesOf({ properties = null }: ValueObject): [string, Value][] {
  return isObject(properties) ? Object.entries(properties) : [];
}

function listOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}
