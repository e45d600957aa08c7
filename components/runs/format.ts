import { formatCount, formatNumber } from "@/server/graph/amounts";
import type { Tokens } from "@/server/graph/trace/tokens";
import type { RunSummary } from "@/server/runs/summary";

const largeUnits = [
  { name: "d", ms: 86_400_000, part: "h", partMs: 3_600_000 },
  { name: "h", ms: 3_600_000, part: "min", partMs: 60_000 },
  { name: "min", ms: 60_000, part: "s", partMs: 1000 },
];

export function formatDuration(ms: number): string {
  if (ms < 1) return "<1 ms";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  const unit = largeUnits.find((each) => ms >= each.ms);
  if (!unit) return `${Number((ms / 1000).toPrecision(3))} s`;
  const whole = `${Math.floor(ms / unit.ms)} ${unit.name}`;
  const parts = Math.floor((ms % unit.ms) / unit.partMs);
  return parts > 0 ? `${whole} ${parts} ${unit.part}` : whole;
}

export function formatTokens({ input, output }: Tokens): string {
  return `${formatCount(input + output, "token")} (${formatNumber(input)} in, ${formatNumber(output)} out)`;
}

/** An id begins with its time, so its end is what tells two runs apart. */
export function shortId(id: string): string {
  return id.slice(-8);
}

export function durationOf({ createdAt, endedAt }: RunSummary): number | undefined {
  return endedAt ? Date.parse(endedAt) - Date.parse(createdAt) : undefined;
}

export function versionName(version: number | null): string {
  return version === null ? "Draft" : `v${version}`;
}
