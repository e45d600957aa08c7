import { contracts } from "@/server/contracts";
import { DEFAULT_OUTPUT } from "@/server/graph/document";
import { outputsOf } from "@/server/graph/outputs";
import { sameValue } from "@/server/graph/same-value";
import { contractOf } from "@/server/graph/walk-fields";
import { addressOf, type StepEntry } from "@/server/runtime/journal/entry";
import type { Parting } from "./parting";
import type { Replay, Replays } from "./replay";

// Where a run recorded no answer, as when it is still waiting or its version lacked the node, both replays
// go on with a placeholder. What rests on one is a guess.

/** The address of the first step that chose its way by a guess. Nothing after it is sure to happen. */
export function firstGuessedChoice(replay: Replay): string | undefined {
  return [...replay.steps].find(([, step]) => step.guessed && chooses(replay, step))?.[0];
}

function chooses({ side }: Replay, step: StepEntry): boolean {
  const node = side.tree.node(step.node);
  const contract = node && contractOf(contracts(), node);
  const outputs = contract ? outputsOf(contract, node.config) : [];
  return outputs.some(({ name, catches }) => name !== DEFAULT_OUTPUT && !catches);
}

/** A step with a call is also marked as a guess for its own placeholder, which it didn't read. */
export function readsGuess({ steps, calledOnGuess }: Replay, { node, place }: Parting["step"]): boolean {
  const address = addressOf({ node, place });
  return calledOnGuess.get(address) ?? steps.get(address)?.guessed ?? false;
}

/** For replays that look alike: a step where a guess may be hiding what the change does. */
export function hiddenChange({ before, after }: Replays, touched: string[]): StepEntry | undefined {
  const guesses = [...after.steps.values()].filter(({ guessed }) => guessed);
  if (guesses.length === 0) return undefined;

  for (const replay of [after, before]) {
    const byNode = new Map<string, StepEntry>();
    for (const step of replay.steps.values())
      if (!byNode.get(step.node)?.guessed) byNode.set(step.node, step);
    for (const id of touched) {
      let nearest: string | undefined = id;
      while (nearest && !byNode.has(nearest)) nearest = replay.side.tree.parentLink(nearest)?.from;
      const step = byNode.get(nearest ?? "");
      if (step?.guessed) return step;
    }
  }

  const hasOtherKeys = [...after.steps].some(([address, { produced }]) => {
    const old = before.steps.get(address);
    return old && !sameValue(old.produced, produced);
  });
  return hasOtherKeys ? guesses.find((step) => readsGuess(after, step)) : undefined;
}

export function unrecorded(step: Parting["step"]): Parting {
  return {
    kind: "unrecorded",
    phrase: "depend on an answer that wasn't recorded",
    detail: "The run never got that answer, so a placeholder stands in.",
    step,
  };
}
