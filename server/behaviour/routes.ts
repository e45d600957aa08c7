import { DEFAULT_OUTPUT } from "@/server/graph/document";
import { sameValue } from "@/server/graph/same-value";
import { endedTheRun } from "@/server/graph/trace/step";
import type { StepEntry } from "@/server/runtime/journal/entry";
import type { Parting } from "./parting";
import type { Replay, Replays } from "./replay";

/** The steps of both sides that took another exit, unless it is only a renamed one. */
export function routePartings({ before, after }: Replays): Parting[] {
  const partings: Parting[] = [];
  for (const [address, step] of after.steps) {
    const old = before.steps.get(address);
    if (!old || old.follow === step.follow || endedTheRun(old) || endedTheRun(step)) continue;
    if (isRenamed(before, old, after, step)) continue;
    partings.push({
      kind: "route",
      phrase: takes(step),
      step,
      detail: `\`${exitOf(old)}\` → \`${exitOf(step)}\``,
    });
  }
  return partings;
}

/** New steps that send the run away from all that it did before. They explain a difference, and aren't one. */
export function newRoutes({ before, after }: Replays): Parting[] {
  const visited = new Set([...before.steps.values()].map(({ node }) => node));
  const { tree } = after.side;
  const leadsAway = new Map<string, boolean>();
  return [...after.steps.values()].flatMap((step): Parting[] => {
    const { node, follow } = step;
    if (follow === undefined || step.guessed || before.side.tree.node(node)) return [];
    const exit = `${node} ${follow}`;
    if (!leadsAway.has(exit)) {
      const below = tree.children(node, follow).flatMap((child) => tree.subtree(child));
      leadsAway.set(exit, !below.some((id) => visited.has(id)));
    }
    return leadsAway.get(exit)
      ? [{ kind: "route", phrase: takes(step), step, detail: "The node is new." }]
      : [];
  });
}

function isRenamed(before: Replay, old: StepEntry, after: Replay, step: StepEntry): boolean {
  const children = after.side.tree.children(step.node, exitOf(step));
  return children.length > 0 && sameValue(children, before.side.tree.children(old.node, exitOf(old)));
}

function exitOf({ follow }: StepEntry): string {
  return follow ?? DEFAULT_OUTPUT;
}

function takes(step: StepEntry): string {
  return `now take route \`${exitOf(step)}\``;
}
