import { ANY } from "@/server/expressions/types";
import type { Value } from "@/server/expressions/value";
import { configurableKey, field } from "@/server/graph/field";
import type { NodeContext } from "./context";
import { defineNode } from "./define";
import { StepFailure } from "./failure";
import type { Stores } from "./ports";
import { YEAR_SECONDS } from "./wait";

export const subpipelineSecret = field.secret({
  label: "Secret",
  help: "Needed when its receiver has one.",
  boundTo: "pipeline",
});

export const subpipeline = defineNode({
  type: "subpipeline",
  title: "Sub-pipeline",
  summary: "Runs another pipeline, and takes what it responds with.",
  icon: "subtask",
  category: "action",
  keywords: ["workflow", "execute", "call"],
  caption: "{pipeline}",
  effect: { timeoutSeconds: 30 * 24 * 3600, maxTimeoutSeconds: YEAR_SECONDS, retries: 0 },
  fields: {
    pipeline: field.reference({
      label: "Pipeline",
      to: "pipeline",
      required: true,
      calls: { receiver: "subpipeline", payload: "payload" },
    }),
    payload: field.template({ label: "Payload", help: "It reads this as input.body.", placement: "value" }),
    secret: subpipelineSecret,
    wait: field.boolean({ label: "Wait for its answer", default: true }),
    output: field.key({
      label: "Save the answer as",
      placeholder: "exchange.answer",
      when: { field: "wait", is: [true] },
    }),
  },
  outputs: { next: {} },
  produces: [configurableKey("output", ANY, { when: { field: "wait", is: [true] } })],
  async run({ config, change, wait }) {
    const target = { pipelineId: config.pipeline, payload: config.payload ?? null, secret: config.secret };
    if (!config.wait) {
      await change({
        ...callOf("call", target),
        placeholder: "",
        apply: (stores) => stores.callPipeline(target),
      });
      return {};
    }
    const answer = await awaitPipeline(wait, "call", target, config.timeout_seconds);
    return config.output ? { keys: { [config.output]: answer } } : {};
  },
});

type Target = Parameters<Stores["callPipeline"]>[0];

/** The other run has this one's mode, so in a simulation it is simulated too. */
function callOf(name: string, { pipelineId, payload }: Target) {
  return { name, reach: "harmless", request: { pipeline: pipelineId, payload } } as const;
}

/** Runs another pipeline, and gives what it responds with. */
export async function awaitPipeline(
  wait: NodeContext<never>["wait"],
  name: string,
  target: Target,
  seconds: number | undefined,
): Promise<Value> {
  const completion = await wait({
    ...callOf(name, target),
    kind: "run",
    seconds,
    placeholder: { outcome: "done", value: null },
    open: (stores, waitpointId) => stores.callPipeline({ ...target, waitpointId }),
  });
  if (completion.outcome === "done") return completion.value;
  throw new StepFailure("timeout", `The sub-pipeline didn't end within ${seconds} seconds.`);
}
