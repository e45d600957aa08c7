import { ANY, type ValueType } from "@/server/expressions/types";

const MAX_PARTS = 10_000;
const MAX_DEPTH = 64;

interface Measure {
  parts: number;
  depth: number;
}

const measures = new WeakMap<ValueType, Measure>();

/**
 * The type, or `any` if it is too large to be worth knowing. Each node of a chain can double a type by
 * putting a key into an object twice, and whatever walked that type would never end.
 */
export function withinBounds(type: ValueType): ValueType {
  const { parts, depth } = measure(type);
  return parts > MAX_PARTS || depth > MAX_DEPTH ? ANY : type;
}

function measure(type: ValueType): Measure {
  const inner = partsOf(type);
  if (inner.length === 0) return { parts: 1, depth: 0 };
  let measured = measures.get(type);
  if (measured) return measured;

  measured = { parts: 1, depth: 1 };
  for (const { parts, depth } of inner.map(measure)) {
    measured.parts += parts;
    measured.depth = Math.max(measured.depth, depth + 1);
  }
  measures.set(type, measured);
  return measured;
}

function partsOf(type: ValueType): ValueType[] {
  if (type.kind === "list") return [type.item];
  if (type.kind === "union") return type.of;
  if (type.kind !== "object") return [];
  return Object.values(type.fields)
    .map((field) => field.type)
    .concat(type.rest ?? []);
}
