import { z } from "zod";
import { lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { createPipeline } from "./create";
import { pipelineSchema } from "./describe";
import { readPipelineFile } from "./read-file";

export const importPipeline = defineUseCase({
  summary:
    "Makes a pipeline from a file's text: an export, or a bare document. `name` is for a file with none.",
  needs: "build",
  input: z.object({ text: z.string(), name: lineSchema().default("Imported pipeline") }),
  output: pipelineSchema,
  run(actor, input) {
    const { name = input.name, ...content } = readPipelineFile(input.text);
    return createPipeline(actor, { name, ...content });
  },
});
