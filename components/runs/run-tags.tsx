import { Badge } from "@mantine/core";
import type { RunSummary } from "@/server/runs/summary";

/** What sets a run apart from real traffic. */
export function RunTags({ trigger = "receiver", mode }: Partial<Pick<RunSummary, "trigger" | "mode">>) {
  return (
    <>
      {trigger !== "receiver" && (
        <Badge color="gray" flex="none">
          {trigger === "test" ? "Test" : "Replay"}
        </Badge>
      )}
      {mode === "simulation" && <Badge flex="none">Simulation</Badge>}
    </>
  );
}
