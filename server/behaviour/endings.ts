import type { Value } from "@/server/expressions/value";
import { sameValue } from "@/server/graph/same-value";
import { endedTheRun } from "@/server/graph/trace/step";
import type { Answer } from "@/server/nodes/context";
import { describeChange, glimpse, type Parting } from "./parting";
import type { Replay, Replays } from "./replay";

export function failurePartings({ before, after }: Replays): Parting[] {
  const [old, step] = [failedStepOf(before), failedStepOf(after)];
  if (step && (old?.node !== step.node || old.place !== step.place || old.error?.code !== step.error?.code)) {
    const phrase = step.error?.code === "refused" ? "now get refused" : "now fail";
    return [{ kind: "new_failure", phrase, step, detail: step.error?.message ?? "" }];
  }
  if (!old || step) return [];
  return [{ kind: "failure_gone", phrase: "no longer fail", step: old, detail: old.error?.message ?? "" }];
}

function failedStepOf({ status, steps }: Replay) {
  return status === "failed" ? [...steps.values()].find(endedTheRun) : undefined;
}

/** `real` is what the run answered. Among parallel branches, it may have come from any of them. */
export function answerPartings({ before, after }: Replays, real: Answer | null): Parting[] {
  const [first] = before.answers.keys();
  const [firstAfter] = after.answers.keys();
  const pairs = [[first, firstAfter]];
  if (real && before.answers.size > 1) {
    const [winner] = [...before.answers].find(([, answer]) => sameValue(shown(answer), shown(real))) ?? [];
    if (winner !== first && after.answers.has(winner ?? "")) pairs.push([winner, winner]);
  }

  return pairs.flatMap(([oldAddress = "", address = ""]): Parting[] => {
    const [old, answer] = [before.answers.get(oldAddress), after.answers.get(address)];
    const step = after.steps.get(address) ?? before.steps.get(oldAddress);
    if (!step || sameValue(shown(old), shown(answer))) return [];
    if (!answer) return [{ kind: "answer", phrase: "no longer answer", step, detail: glimpse(old?.body) }];
    if (!old) return [{ kind: "answer", phrase: "now answer", step, detail: glimpse(answer.body) }];
    return [
      {
        kind: "answer",
        phrase: "now give another answer",
        step,
        detail: describeChange(shown(old), shown(answer)),
      },
    ];
  });
}

/** An answer as its caller gets it. */
export function shown(answer: Answer | undefined): Value | undefined {
  return answer && { status: answer.status, body: answer.body ?? null, headers: answer.headers };
}
