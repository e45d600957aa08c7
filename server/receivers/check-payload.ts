import { depthOf, MAX_JSON_DEPTH } from "@/server/expressions/json";
import type { Value, ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { compileShape } from "@/server/shapes/compile";

/** Gives a function that throws a Refusal for a payload that is too deep or doesn't fit the shape. */
export function payloadCheck(shape: ValueObject | undefined): (payload: Value) => void {
  const check = shape && compileShape(shape);
  return (payload) => {
    if (depthOf(payload) > MAX_JSON_DEPTH) {
      throw new Refusal(
        "too_large",
        `The payload is nested more than ${MAX_JSON_DEPTH} levels deep. Flatten it.`,
      );
    }
    const misfit = check?.(payload, "body");
    if (!misfit) return;
    throw new Refusal("invalid", `The payload doesn't fit its shape: ${misfit}`, { code: "shape_mismatch" });
  };
}
