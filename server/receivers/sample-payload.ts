import { typeOfShape } from "@/server/expressions/shape";
import { placeholderOf } from "@/server/expressions/type-rules";
import type { Value, ValueObject } from "@/server/expressions/value";

/** The shape's own first example, or else a value of its types. */
export function samplePayload(shape: ValueObject | undefined): Value {
  if (!shape) return { message: "Hello" };
  const [example] = Array.isArray(shape.examples) ? shape.examples : [];
  return example ?? placeholderOf(typeOfShape(shape));
}
