import { field } from "@/server/graph/field";
import { awaitPipeline, subpipelineSecret } from "../../subpipeline";
import { defineTool, parametersField, parametersOf, waitField } from "./define";

export const subpipeline = defineTool({
  kind: "subpipeline",
  title: "Sub-pipeline",
  summary: "Runs another pipeline, and reads its response.",
  icon: "subtask",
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
    wait_seconds: waitField,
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
