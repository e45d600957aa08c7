import { z } from "zod";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const periodSchema = z.enum(["1h", "24h", "7d", "30d", "90d"]);
export type Period = z.infer<typeof periodSchema>;

/** `step` is one bar of a chart, and `grain` the size of the stored counts that it is summed from. */
const periods: Record<Period, { bars: number; step: number; grain: number }> = {
  "1h": { bars: 60, step: MINUTE, grain: MINUTE },
  "24h": { bars: 24, step: HOUR, grain: HOUR },
  "7d": { bars: 28, step: 6 * HOUR, grain: HOUR },
  "30d": { bars: 30, step: DAY, grain: DAY },
  "90d": { bars: 90, step: DAY, grain: DAY },
};

/** A period is whole bars, the last of which is still filling, so the list and the charts cover the same runs. */
export function spanOf(period: Period) {
  const { bars, step, grain } = periods[period];
  const from = (Math.floor(Date.now() / step) - bars + 1) * step;
  return { from, bars, step, grain };
}
