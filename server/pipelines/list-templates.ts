import { z } from "zod";
import { pageSchema } from "@/server/access/paging";
import { defineUseCase } from "@/server/access/use-case";
import { documentSchema, valueSchema } from "@/server/graph/document";
import { offeredTemplates } from "./templates/registry";

export const listTemplates = defineUseCase({
  summary: "Lists the templates, each with a payload to try it on.",
  needs: "read",
  support: true,
  input: z.object({}),
  output: pageSchema(
    z.object({
      id: z.string(),
      name: z.string(),
      summary: z.string(),
      supply: z.array(z.string()).optional(),
      needsPro: z.boolean(),
      document: documentSchema,
      sample: valueSchema,
    }),
  ),
  run: async () => ({
    items: offeredTemplates().map((template) => ({ ...template, needsPro: template.helper !== undefined })),
  }),
});
