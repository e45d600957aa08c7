import type { Value } from "@/server/expressions/value";
import { defineTool, parametersOf } from "./define";

export const readPipeline = defineTool({
  kind: "read_pipeline",
  title: "Read this pipeline",
  summary: "Shows the nodes and links, without secrets.",
  icon: "sitemap",
  fields: {},
  offer: ({ name, description }, { effect }) => [
    {
      name,
      description: description ?? "Gives the nodes and links of the pipeline that you are part of.",
      parameters: parametersOf(),
      call: (_, call) =>
        effect<Value>({
          name: call,
          reach: "harmless",
          request: null,
          placeholder: null,
          perform: (world) => world.readPipeline(),
        }),
    },
  ],
});
