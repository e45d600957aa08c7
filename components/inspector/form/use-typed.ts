import { useState } from "react";
import type { Value } from "@/server/expressions/value";
import { sameValue } from "@/server/graph/same-value";

/**
 * What a control shows for a value, where several spellings give one value: "1.50" and "1.5", or rows with and
 * without a blank one. The spelling stays while it stands for the value, and is made anew when undo changes that.
 */
export function useTyped<Typed, Stored extends Value | undefined>(
  value: Stored,
  spell: (value: Stored) => Typed,
): [Typed, (typed: Typed, standsFor: Stored) => void] {
  const [state, setState] = useState(() => ({ seen: value, standsFor: value, typed: spell(value) }));

  if (!sameValue(state.seen, value)) {
    const typed = sameValue(state.standsFor, value) ? state.typed : spell(value);
    setState({ seen: value, standsFor: value, typed });
  }
  return [state.typed, (typed, standsFor) => setState(({ seen }) => ({ seen, standsFor, typed }))];
}
