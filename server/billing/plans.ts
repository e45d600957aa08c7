import { DAY_MS } from "@/server/expressions/durations";
import { settings } from "@/server/foundations/settings";

/** A limit of null is no limit. */
export interface Plan {
  name: "free" | "trial" | "pro" | "open";
  title: string;
  /** Portals, Routes and closed canvases. */
  pro: boolean;
  pipelines: number | null;
  members: number | null;
  runsPerMonth: number | null;
  historyDays: number | null;
}

export const TRIAL_DAYS = 14;

const unlimited = { pipelines: null, members: null, runsPerMonth: null };

export const plans = {
  free: {
    name: "free",
    title: "Free",
    pro: false,
    pipelines: 10,
    members: 3,
    runsPerMonth: 5000,
    historyDays: 7,
  },
  trial: { name: "trial", title: "PRO trial", pro: true, ...unlimited, historyDays: 90 },
  pro: { name: "pro", title: "PRO", pro: true, ...unlimited, historyDays: 90 },
  open: { name: "open", title: "Open edition", pro: false, ...unlimited, historyDays: null },
} as const satisfies Record<Plan["name"], Plan>;

export function planOf(cabinet: { plan: "free" | "pro"; trialEndsAt: Date | null }): Plan {
  const { edition, historyDays } = settings();
  if (edition === "open") return { ...plans.open, historyDays };
  if (cabinet.plan === "pro") return plans.pro;
  return cabinet.trialEndsAt && cabinet.trialEndsAt > new Date() ? plans.trial : plans.free;
}

/** In its last three days. */
export function trialIsEnding(endsAt: string | null): boolean {
  return endsAt !== null && Date.parse(endsAt) - Date.now() < 3 * DAY_MS;
}
