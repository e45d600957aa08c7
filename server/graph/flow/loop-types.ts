import { unionOf } from "@/server/expressions/type-rules";
import { ANY, type ValueType } from "@/server/expressions/types";
import type { Bindings } from "./key-scope";

/** After this many passes, a type that still grows is given up on. */
const PATIENCE = 3;

/**
 * A loop's state has the type of its first value or of the next, and the next is computed from the state.
 * So a pass assumes a type and sees whether the body bears it out; if not, the next pass assumes a wider one.
 */
export class LoopTypes {
  private readonly widened = new Map<string, ValueType>();
  private passes = 0;
  private settled = false;

  /** Whether another pass is needed; if so, it begins. */
  nextPass(): boolean {
    if (this.settled) return false;
    this.settled = true;
    this.passes++;
    return true;
  }

  /** The keys that a body starts with, given their types on the first turn. */
  assume(nodeId: string, first: Bindings): Bindings {
    // Loops that feed each other could take a pass each, so the last pass assumes nothing of any.
    const last = this.passes > PATIENCE + 1;
    return new Map(
      [...first].map(([key, binding]) => {
        const widened = last ? ANY : this.widened.get(`${nodeId} ${key}`);
        return [key, widened ? { ...binding, type: unionOf([binding.type, widened]) } : binding];
      }),
    );
  }

  /** Compares what was assumed with the types that a later turn can have. */
  confirm(nodeId: string, assumed: Bindings, later: Bindings): void {
    for (const [key, { type }] of assumed) {
      const next = later.get(key)?.type ?? type;
      if (next === type || type.kind === "any") continue;
      const wider = unionOf([type, next]);
      if (JSON.stringify(wider) === JSON.stringify(unionOf([type]))) continue;
      this.widened.set(`${nodeId} ${key}`, this.passes < PATIENCE ? wider : ANY);
      this.settled = false;
    }
  }
}
