"use client";

import { useSyncExternalStore } from "react";

const TICK_MS = 10_000;

const relative = new Intl.RelativeTimeFormat("en", { numeric: "always" });
const units = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

function subscribe(onTick: () => void) {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

function describeDistance(date: Date, now: number): string {
  const seconds = (date.getTime() - now) / 1000;
  if (Math.abs(seconds) > 30 * 86_400) return date.toLocaleDateString("en", { dateStyle: "medium" });
  const unit = units.find(([, size]) => Math.abs(seconds) >= size * 0.99);
  if (unit) return relative.format(Math.round(seconds / unit[1]), unit[0]);
  return seconds > 2 * (TICK_MS / 1000) ? "in under a minute" : "just now";
}

/** "5 minutes ago", with the exact time on hover; or that time itself, if `exact`. */
export function Time({ value, exact = false }: { value: string; exact?: boolean }) {
  // The server doesn't know the reader's time zone, so it renders the date alone.
  const now = useSyncExternalStore(
    subscribe,
    () => Math.floor(Date.now() / TICK_MS) * TICK_MS,
    () => undefined,
  );
  if (now === undefined) return <time dateTime={value}>{value.slice(0, 10)}</time>;

  const date = new Date(value);
  const full = date.toLocaleString("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
  return (
    <time dateTime={value} title={full} style={{ whiteSpace: "nowrap" }}>
      {exact ? full : describeDistance(date, now)}
    </time>
  );
}
