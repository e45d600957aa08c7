import { field } from "@/server/graph/field";
import { awaitPipeline, subpipelineSecret } from "../../subpipeline";
import { YEAR_SECONDS } from "../../wait";
import { defineTool, parametersField, parametersOf } from "./define";

export const subpipeline = defineTool({
  kind: "subpipeline",
  title: "Sub-pipeline",
  fields: {
    pipeline: field.reference({
      label: "Pipeline",
      help: "It reads the parameters as input.body, and the model reads what it responds with.",
      to: "pipeline",
      required: true,
      calls: { receiver: "subpipeline", payload: "parameters" },
    }),
    parameters: parametersField,
    secret: { ...subpipelineSecret, advanced: true },
    wait_seconds: field.number({
      label: "Wait at most",
      unit: "seconds",
      min: 0.01,
      max: YEAR_SECONDS,
      default: 300,
      advanced: true,
    }),
  },
  offer: (config, { wait }) => [
    {
      name: config.name,
      description: config.description ?? config.name,
      parameters: parametersOf(config.parameters),
      call: (payload, name) =>
        awaitPipeline(
          wait,
          name,
          { pipelineId: config.pipeline, payload, secret: config.secret },
          config.wait_seconds,
        ),
    },
  ],
});
