import { formatSeconds } from "@/server/graph/amounts";
import type { FieldOf } from "@/server/graph/contract";

export const UNIT_SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };

export type Unit = keyof typeof UNIT_SECONDS;

export const UNITS: Unit[] = ["seconds", "minutes", "hours", "days"];

/** The largest unit that counts this time in whole numbers. */
export function unitFor(seconds: number): Unit {
  return UNITS.findLast((unit) => seconds > 0 && seconds % UNIT_SECONDS[unit] === 0) ?? "seconds";
}

/** The write check counts in seconds, so a time that is out of range is told here in the units that suit it. */
export function rangeFault(seconds: number, { min = -Infinity, max = Infinity }: FieldOf<"number">) {
  if (seconds > max) return { message: "That is too long.", fix: `Use at most ${formatSeconds(max)}.` };
  if (seconds < min) return { message: "That is too short.", fix: `Use at least ${formatSeconds(min)}.` };
  return undefined;
}

/** Rounded to a millisecond, as 1.1 × 3600 is not quite 3960 in binary. */
export function toSeconds(amount: number, unit: Unit): number {
  return Math.round(amount * UNIT_SECONDS[unit] * 1000) / 1000;
}
