import type { Inputs } from "@/server/api/trpc/router";
import type { Period } from "@/server/runs/periods";
import type { RunMode, RunStatus } from "@/server/runtime/run";

export type RunQuery = Omit<Exclude<Inputs["runs"]["list"], void>, "limit">;

export const statuses: RunStatus[] = ["succeeded", "failed", "waiting", "running", "queued", "cancelled"];
export const modeLabels: Record<RunMode, string> = { real: "Real", simulation: "Simulation" };
export const periodLabels: Record<Period, string> = {
  "1h": "Last hour",
  "24h": "Last 24 hours",
  "7d": "Last 7 days",
  "30d": "Last 30 days",
  "90d": "Last 90 days",
};

function nameIn<Name extends string>(
  labels: Record<Name, string>,
  asked: string | undefined,
): Name | undefined {
  return Object.keys(labels).find((name): name is Name => name === asked);
}

function timeOf(text: string | undefined): string | undefined {
  return new Date(text ?? NaN).toJSON() ?? undefined;
}

/** Reads the filters from an address. One that makes no sense is dropped, so an old link still opens. */
export function readQuery(read: (name: string) => unknown, fixedPipeline?: string): RunQuery {
  function text(name: string) {
    const value = read(name);
    return typeof value === "string" && value !== "" ? value : undefined;
  }
  const pipeline = fixedPipeline ?? text("pipeline");
  return {
    pipeline,
    status: statuses.find((status) => status === text("status")),
    version: pipeline && /^[1-9]\d{0,8}$/.test(text("version") ?? "") ? Number(text("version")) : undefined,
    receiver: text("receiver"),
    mode: nameIn(modeLabels, text("mode")),
    period: nameIn(periodLabels, text("period")),
    from: timeOf(text("from")),
    to: timeOf(text("to")),
    cursor: text("cursor"),
  };
}

export function writeQuery(query: RunQuery): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}
