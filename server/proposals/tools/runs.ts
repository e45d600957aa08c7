import { z } from "zod";
import { pagingFields } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import type { Value } from "@/server/expressions/value";
import { localIdSchema } from "@/server/graph/document";
import { sliceTrace } from "@/server/graph/trace/slice";
import type { Step } from "@/server/graph/trace/step";
import { getRun } from "@/server/runs/get";
import { listRuns } from "@/server/runs/list";
import { runStatuses } from "@/server/runtime/run";
import { abridge, defineTool, pipelineField } from "./define";

const MOST_STEPS = 100;
/** In characters: for one step's keys or one call, and for a value that was asked for by name. */
const BRIEF = 600;
const FULL = 8000;

export const listRunsTool = defineTool({
  name: "list_runs",
  title: "Looking at recent runs",
  description: "Lists runs, newest first, with the error of each that failed.",
  needs: "read",
  input: z.strictObject({
    pipeline: pipelineField.optional(),
    status: z.enum(runStatuses).optional(),
    cursor: pagingFields.cursor,
  }),
  async run(actor, input) {
    const { items, next } = await listRuns(actor, { ...input, limit: 20 });
    const runs = items.map(({ id, status, mode, version, createdAt, pipeline, error }) => ({
      id,
      pipeline: input.pipeline ? undefined : pipeline,
      status,
      mode,
      version,
      createdAt,
      error: error ?? undefined,
    }));
    return { items: runs, next };
  },
});

export const getRunTool = defineTool({
  name: "get_run",
  title: "Reading a run",
  description:
    "Reads a run: its input, its output, and its steps, with one turn of each loop. Long values are cut short; `node` gives more of one step.",
  needs: "read",
  input: z.strictObject({ run: idSchema.describe("The run's id."), node: localIdSchema.optional() }),
  async run(actor, { run: id, node }) {
    const { status, mode, version, pipeline, input, ...ended } = await getRun(actor, { id });
    return { status, mode, version, pipeline, input: abridge(input, FULL), ...describeWalk(ended, node) };
  },
});

/** A real run's or a simulation's steps, short enough to read. */
export function describeWalk(walk: { output: Value; error: object | null; steps: Step[] }, only?: string) {
  const room = only ? FULL : BRIEF;
  // Start's keys are the input.
  const { steps, culprit } = sliceTrace(walk.steps.slice(1));
  const wanted = steps.filter(({ node }) => node === (only ?? node));
  const shown = wanted.filter(({ node }, index) => index < MOST_STEPS || node === culprit?.node);
  return {
    output: abridge(walk.output, FULL),
    error: walk.error ?? undefined,
    steps: shown.map(({ node, status, follow, produced, error, loop, calls }) => ({
      node,
      status,
      follow,
      turns: loop?.count,
      produced: Object.keys(produced).length > 0 ? abridge(produced, room) : undefined,
      error: error?.message,
      calls:
        calls.length > 0
          ? calls
              .slice(0, 10)
              .map(({ request = null, source }) => ({ request: abridge(request, room), source }))
          : undefined,
    })),
    moreSteps: wanted.length - shown.length || undefined,
  };
}
