import { z } from "zod";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { toolOf } from "@/server/graph/trace/step";
import { traceOf, type TracedStep } from "@/server/runtime/journal/trace";
import { hasEnded } from "@/server/runtime/run";
import { isRun, readEntries, type RunRow } from "@/server/runtime/store/rows";
import { loadRun } from "./load";
import { runSummarySchema } from "./summary";
import { writtenSoFar } from "./writing";

const saidSchema = z.object({ to: z.enum(["test", "chat", "telegram", "messenger"]), text: z.string() });

interface Heard {
  /** `node` is the step of the run that was asked for, also when a sub-pipeline spoke. */
  answers: { node: string; text: string; time: number }[];
  finished: boolean;
}

export const getAnswers = defineUseCase({
  summary:
    "Reads what a run and its sub-pipelines have told the customer, or in a simulation would have, and what is being written.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: runSummarySchema.pick({ status: true, mode: true, error: true, createdAt: true }).extend({
    /** It has ended, and so has every run that it started. */
    finished: z.boolean(),
    /** `type` is the node's; `time` is in milliseconds since 1970. */
    answers: z.array(z.object({ node: z.string(), type: z.string(), text: z.string(), time: z.number() })),
    /** The calls of agents' tools that failed. The model hears of those, and the run goes on. */
    failedTools: z.array(
      z.object({ node: z.string(), tool: z.string(), message: z.string(), time: z.number() }),
    ),
    /** The steps under way. `text` is what an agent has written so far, if this process is walking it. */
    busy: z.array(
      z.object({ node: z.string(), type: z.string(), waiting: z.boolean(), text: z.string().optional() }),
    ),
  }),
  async run(actor, { id }) {
    const { run, version } = await loadRun(db(), actor, id);
    const written = hasEnded(run.status) ? undefined : writtenSoFar(run.id);
    const steps = traceOf(run, await readEntries(run));
    const { answers, finished } = await hear(run, steps);

    const types = new Map(version.document.nodes.map((node) => [node.id, node.type]));
    const typeOf = (node: string) => types.get(node) ?? "";
    const busy = steps.filter(
      ({ status, turns }) => !turns && (status === "running" || status === "waiting"),
    );
    return {
      ...run,
      finished,
      answers: answers
        .sort((a, b) => a.time - b.time)
        .map((answer) => ({ ...answer, type: typeOf(answer.node) })),
      failedTools: failedTools(run, steps),
      busy: busy.map(({ node, status }) => ({
        node,
        type: typeOf(node),
        waiting: status === "waiting",
        text: written?.get(node),
      })),
    };
  },
});

function failedTools(run: RunRow, steps: TracedStep[]) {
  return steps.flatMap(({ node, calls }) =>
    calls.flatMap(({ name, status, error, at }) => {
      const tool = status === "failed" ? toolOf(name) : undefined;
      return tool && error
        ? [{ node, tool, message: error.message, time: run.createdAt.getTime() + at }]
        : [];
    }),
  );
}

async function hear(run: RunRow, steps: TracedStep[]): Promise<Heard> {
  const heard: Heard = { answers: [], finished: hasEnded(run.status) };
  for (const { node, calls } of steps) {
    for (const call of calls) {
      const isSent = call.name.startsWith("part-") && (call.status === "succeeded" || call.source);
      const said = isSent ? saidSchema.safeParse(call.request).data : undefined;
      if (said) heard.answers.push({ node, text: said.text, time: run.createdAt.getTime() + call.at });

      const fromChild = call.child
        ? await hearChild({ id: call.child, cabinetId: run.cabinetId })
        : undefined;
      if (!fromChild) continue;
      heard.answers.push(...fromChild.answers.map((answer) => ({ ...answer, node })));
      heard.finished &&= fromChild.finished;
    }
  }
  return heard;
}

/** What a closed canvas says to this run's customer is no secret from those who may read this run. */
async function hearChild(ref: { id: string; cabinetId: string }): Promise<Heard | undefined> {
  const [child] = await db().select().from(runs).where(isRun(ref));
  if (!child?.options?.facts) return undefined;
  return hear(child, traceOf(child, await readEntries(child)));
}
