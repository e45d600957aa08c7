import { contracts } from "@/server/contracts";
import { outcomeOf, type Finding } from "@/server/graph/findings";
import { contractOf } from "@/server/graph/walk-fields";
import { addressOf } from "@/server/runtime/journal/entry";
import { callPartings } from "./calls";
import { firstGuessedChoice, hiddenChange, readsGuess, unrecorded } from "./doubts";
import { answerPartings, failurePartings } from "./endings";
import { glimpse, type Parting } from "./parting";
import type { PastRun } from "./past-runs";
import type { Replays } from "./replay";
import { newRoutes, routePartings } from "./routes";
import type { Sides } from "./sides";

export interface Verdict {
  finding: Finding;
  /** The first step at which the replays part. */
  parts: Parting["step"];
}

/** Says how a run's replays differ, by the first step at which they part. Undefined if they behave the same. */
export function judge({ touched }: Sides, past: PastRun, replays: Replays): Verdict | undefined {
  const failures = failurePartings(replays);
  const partings = [
    ...callPartings(replays),
    ...failures,
    ...routePartings(replays),
    ...answerPartings(replays, past.answer),
  ];
  if (partings.length === 0) {
    const step = hiddenChange(replays, touched);
    return step && { finding: findingOf(past, replays, unrecorded(step)), parts: step };
  }

  const timeOf = timeline(replays);
  const [first] = [...newRoutes(replays), ...partings].sort(
    (one, other) => timeOf(one.step) - timeOf(other.step),
  );
  if (!first) return undefined;

  const { before, after } = replays;
  const choices = [before, after].flatMap(
    (replay) => replay.steps.get(firstGuessedChoice(replay) ?? "") ?? [],
  );
  const isGuess =
    choices.some((choice) => timeOf(choice) < timeOf(first.step)) ||
    readsGuess(before, first.step) ||
    readsGuess(after, first.step);
  if (first.kind !== "prompt" && isGuess)
    return { finding: findingOf(past, replays, unrecorded(first.step)), parts: first.step };

  // A run that goes another way and fails there is told as a failure, unless a placeholder may have caused it.
  const failure = failures.find(({ kind }) => kind === "new_failure");
  const isSure = first.kind !== "prompt" && ![...after.steps.values()].some(({ guessed }) => guessed);
  return { finding: findingOf(past, replays, failure && isSure ? failure : first), parts: first.step };
}

/** Orders the steps of both sides. One that only the published side takes comes after the new steps in its place. */
function timeline({ before, after }: Replays): (step: Parting["step"]) => number {
  const times = new Map([...after.steps.keys()].map((address, index) => [address, index]));
  let nextCommon = after.steps.size;
  for (const [index, address] of [...before.steps.keys()].reverse().entries()) {
    if (after.steps.has(address)) nextCommon = times.get(address) ?? 0;
    else times.set(address, nextCommon - (index + 1) / (before.steps.size + 1));
  }
  return ({ node, place }) => times.get(addressOf({ node, place })) ?? 0;
}

function findingOf({ run }: PastRun, { before, after }: Replays, { step, ...how }: Parting): Finding {
  const node = after.side.tree.node(step.node) ?? before.side.tree.node(step.node);
  return {
    id: run.id,
    createdAt: new Date(run.createdAt).toISOString(),
    input: glimpse(run.input.text ?? run.input.body ?? run.input.time),
    outcome: outcomeOf(how.kind),
    ...how,
    node: step.node,
    at: node?.label || (node && contractOf(contracts(), node)?.title) || step.node,
  };
}
