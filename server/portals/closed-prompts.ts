import type { Transaction } from "@/db/client";
import { Refusal } from "@/server/foundations/refusal";
import { KEEP_PROMPTS, type FarEnd } from "@/server/graph/mirrors";
import { StepFailure } from "@/server/nodes/failure";
import type { PipelineRef } from "@/server/secrets/place";
import { loadOwnMirrors } from "./mirrors";

// Whoever opens a prompt's recipient can read it, in a trace or by drawing a node that gives it out. So masking
// wouldn't keep a closed canvas's prompt: it must not be sent there.

type Named = PipelineRef & { name: string };

function exposes({ dataType, opensWider }: FarEnd): boolean {
  return dataType === "prompt" && opensWider;
}

function exposure(sender: string, recipient: string): string {
  return `The traces of "${recipient}" would show the prompts of "${sender}" to people who can't open that canvas. ${KEEP_PROMPTS}`;
}

/** Call it after changing a pipeline's routes or who opens it, in the same transaction. */
export async function requirePromptsKept(tx: Transaction, pipeline: Named): Promise<void> {
  const [message] = (await loadOwnMirrors(tx, pipeline)).flatMap(({ leadsTo, comesFrom }) => [
    ...leadsTo.filter(exposes).map((end) => exposure(pipeline.name, end.pipeline)),
    ...comesFrom.filter(exposes).map((end) => exposure(end.pipeline, pipeline.name)),
  ]);
  if (message) throw new Refusal("conflict", message, { code: "closed_canvas" });
}

/** The last check, before a prompt leaves this mirror. */
export async function failIfExposing(tx: Transaction, pipeline: Named, mirrorId: string): Promise<void> {
  const mirror = (await loadOwnMirrors(tx, pipeline)).find(({ id }) => id === mirrorId);
  const end = mirror?.leadsTo.find(exposes);
  if (end) throw new StepFailure("closed_canvas", exposure(pipeline.name, end.pipeline));
}
