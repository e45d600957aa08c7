import { z } from "zod";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/server/expressions/durations";

export const periodSchema = z.enum(["1h", "24h", "7d", "30d", "90d"]);
export type Period = z.infer<typeof periodSchema>;

/** `step` is one bar of a chart, and `grain` the size of the stored counts that it is summed from. */
const periods: Record<Period, { bars: number; step: number; grain: number }> = {
  "1h": { bars: 60, step: MINUTE_MS, grain: MINUTE_MS },
  "24h": { bars: 24, step: HOUR_MS, grain: HOUR_MS },
  "7d": { bars: 28, step: 6 * HOUR_MS, grain: HOUR_MS },
  "30d": { bars: 30, step: DAY_MS, grain: DAY_MS },
  "90d": { bars: 90, step: DAY_MS, grain: DAY_MS },
};

/** A period is whole bars, the last of which is still filling, so the list and the charts cover the same runs. */
export function spanOf(period: Period) {
  const { bars, step, grain } = periods[period];
  const from = (Math.floor(Date.now() / step) - bars + 1) * step;
  return { from, bars, step, grain };
}
