import { LRUCache } from "lru-cache";
import { settings } from "@/server/foundations/settings";
import { StepFailure } from "@/server/nodes/failure";
import type { Run, RunOptions } from "./run";

type Member = Pick<Run, "id" | "options">;

/**
 * How many runs each run from outside has led to. A row for it would be a lock that every child waits for, so each
 * process counts for itself, and goes on from the count that a run was started with.
 */
const sizes = new LRUCache<string, number>({ max: 100_000 });

export function familyOf({ id, options }: Member): NonNullable<RunOptions["family"]> {
  const { root = id, size = 0 } = options.family ?? {};
  return { root, size: Math.max(size, sizes.get(root) ?? 0) };
}

/** Counts a run that a step is about to start, or fails that step. */
export function growFamily(parent: Member): void {
  const { root, size } = familyOf(parent);
  const most = settings().maxChildRuns;
  if (size >= most) {
    throw new StepFailure(
      "fan_out_limit",
      `One run may lead to ${most.toLocaleString("en")} others through sub-pipelines and portals (PORTICO_MAX_CHILD_RUNS), and the run ${root} has. Pass a list to one call instead of calling for each item, or split the work over runs.`,
    );
  }
  sizes.set(root, size + 1);
}
