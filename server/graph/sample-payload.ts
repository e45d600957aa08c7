import { typeOfShape } from "@/server/expressions/shape";
import { placeholderOf } from "@/server/expressions/type-rules";
import { isObject, type Value } from "@/server/expressions/value";

/** The shape's own first example, or else a value of its types. */
export function samplePayload(shape: Value | undefined): Value {
  if (!isObject(shape)) return { message: "Hello" };
  const [example] = Array.isArray(shape.examples) ? shape.examples : [];
  return example ?? placeholderOf(typeOfShape(shape));
}
