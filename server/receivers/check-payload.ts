import type { Value, ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/refusal";
import { compileShape } from "@/server/shapes/compile";

/** Gives a function that throws a Refusal, naming the path, for a payload that doesn't fit the declared shape. */
export function payloadCheck(shape: ValueObject | undefined): (payload: Value) => void {
  const check = shape && compileShape(shape);
  return (payload) => {
    const misfit = check?.(payload, "body");
    if (!misfit) return;
    throw new Refusal("invalid", `The payload doesn't fit its shape: ${misfit}`, { code: "shape_mismatch" });
  };
}
