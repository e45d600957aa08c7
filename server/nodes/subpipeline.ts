import { ANY } from "@/server/expressions/types";
import { configurableKey, field } from "@/server/graph/field";
import { defineNode } from "./define";
import { StepFailure } from "./failure";
import { YEAR_SECONDS } from "./wait";

export const subpipeline = defineNode({
  type: "subpipeline",
  title: "Sub-pipeline",
  summary: "Runs another pipeline, and takes what it responds with.",
  icon: "subtask",
  category: "action",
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
    secret: field.secret({ label: "Secret", help: "Needed when its receiver has one.", boundTo: "pipeline" }),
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
    // The other run has this one's mode, so in a simulation it is simulated too.
    const call = {
      name: "call",
      reach: "harmless",
      request: { pipeline: target.pipelineId, payload: target.payload },
    } as const;

    if (!config.wait) {
      await change({ ...call, placeholder: "", apply: (stores) => stores.callPipeline(target) });
      return {};
    }

    const completion = await wait({
      ...call,
      kind: "run",
      seconds: config.timeout_seconds,
      placeholder: { outcome: "done", value: null },
      open: (stores, waitpointId) => stores.callPipeline({ ...target, waitpointId }),
    });
    if (completion.outcome !== "done") {
      throw new StepFailure(
        "timeout",
        `The sub-pipeline didn't end within ${config.timeout_seconds} seconds.`,
      );
    }
    return config.output ? { keys: { [config.output]: completion.value } } : {};
  },
});
