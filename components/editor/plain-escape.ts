import type { KeyboardEvent } from "react";

/** Escape in a panel, unless it is closing an open list, or a dialog that is the panel's child only for React. */
export function isPlainEscape({ key, target, currentTarget }: KeyboardEvent): boolean {
  const inside = target instanceof Element && currentTarget.contains(target);
  return key === "Escape" && inside && !target.matches("[data-mantine-stop-propagation=true]");
}
