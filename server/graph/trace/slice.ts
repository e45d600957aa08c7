import { z } from "zod";
import { endedTheRun, stepSchema, turnSchema, type Step } from "./step";
import { tokensOf, tokensSchema } from "./tokens";
import { turnsOf, type Turns } from "./turns";

const loopSchema = z.object({
  /** How many turns have begun. */
  count: z.number(),
  shown: turnSchema,
  /** The turns in which a step failed, and those in which one waits, at any depth. */
  failed: z.array(z.number()),
  waiting: z.array(z.number()),
});

const shownStepSchema = stepSchema.omit({ turns: true }).extend({
  /** How many steps its node has in the whole run. */
  times: z.number(),
  loop: loopSchema.optional(),
});

/** A trace with one turn of each loop, and so at most one step for each node, however long the run. */
export const sliceSchema = z.object({
  steps: z.array(shownStepSchema),
  /** Of the whole run. */
  stepCount: z.number(),
  tokens: tokensSchema.optional(),
  /** The step that failed the run, or else the first that waits. It may lie in another turn. */
  culprit: stepSchema.pick({ node: true, place: true }).optional(),
});

export type TraceSlice = z.infer<typeof sliceSchema>;
export type ShownStep = z.infer<typeof shownStepSchema>;
export type ShownLoop = z.infer<typeof loopSchema>;

/** A loop that isn't in `asked` shows the turn that failed the run, else one that waits, else its first. */
export function sliceTrace(all: Step[], asked: Turns = {}): TraceSlice {
  const times = new Map<string, number>();
  for (const { node } of all) times.set(node, (times.get(node) ?? 0) + 1);

  const troubled = all.filter(({ status }) => status === "failed" || status === "waiting");
  const culprit = troubled.find(endedTheRun) ?? troubled.find(({ status }) => status === "waiting");

  // A loop's step comes before those in its turns.
  const shownPlaces = new Set<string | undefined>([undefined]);
  const steps: ShownStep[] = [];
  for (const whole of all) {
    if (!shownPlaces.has(whole.place)) continue;
    const { turns = [], ...step } = whole;
    const turn = (number: number | undefined) => turns.find((each) => each.turn === number);
    const shown = turn(asked[step.node]) ?? turn(culprit && turnAround(culprit, step)) ?? turns[0];
    if (shown) shownPlaces.add(`${prefixOf(step)}${shown.turn}`);
    const loop = shown && {
      count: turns.length,
      shown,
      failed: turnsWith(troubled, "failed", step),
      waiting: turnsWith(troubled, "waiting", step),
    };
    steps.push({ ...step, times: times.get(step.node) ?? 1, loop });
  }

  return {
    steps,
    stepCount: all.length,
    tokens: tokensOf(all.flatMap(({ calls }) => calls)),
    culprit: culprit && { node: culprit.node, place: culprit.place },
  };
}

/** A failure that an output took names that output. */
type Placed = Pick<Step, "node" | "place">;

function prefixOf({ node, place }: Placed): string {
  return place ? `${place}/${node}:` : `${node}:`;
}

/** The turn of this loop that the step lies in, if it does. */
function turnAround({ place }: Placed, loop: Placed): number | undefined {
  if (!place?.startsWith(prefixOf(loop))) return undefined;
  return turnsOf(place).find(([node]) => node === loop.node)?.[1];
}

function turnsWith(steps: Step[], status: Step["status"], loop: Placed): number[] {
  const turns = steps.flatMap((step) => (step.status === status ? (turnAround(step, loop) ?? []) : []));
  return [...new Set(turns)].sort((a, b) => a - b);
}
