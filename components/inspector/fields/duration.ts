export const UNIT_SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };

export type Unit = keyof typeof UNIT_SECONDS;

export const UNITS: Unit[] = ["seconds", "minutes", "hours", "days"];

/** The largest unit that counts this time in whole numbers. */
export function unitFor(seconds: number): Unit {
  return UNITS.findLast((unit) => seconds > 0 && seconds % UNIT_SECONDS[unit] === 0) ?? "seconds";
}

/** Rounded to a millisecond, as 1.1 × 3600 is not quite 3960 in binary. */
export function toSeconds(amount: number, unit: Unit): number {
  return Math.round(amount * UNIT_SECONDS[unit] * 1000) / 1000;
}
