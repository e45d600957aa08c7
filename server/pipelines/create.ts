import { z } from "zod";
import { transaction } from "@/db/client";
import { lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { notFound } from "@/server/foundations/refusal";
import { documentSchema, type PipelineDocument } from "@/server/graph/document";
import { carriedFields } from "./carried";
import { describePipeline, pipelineSchema } from "./describe";
import { insertPipeline } from "./insert";
import { insertHelper } from "./templates/insert-helper";
import { offeredTemplates } from "./templates/registry";
import type { Template } from "./templates/template";
import { withModel } from "./templates/with-model";
import { checkDraft } from "./write-draft";

const blank: PipelineDocument = {
  nodes: [
    { id: "start", type: "start", config: { receivers: [{ id: "hook", kind: "webhook", config: {} }] } },
  ],
  links: [],
};

export const createPipeline = defineUseCase({
  summary: "Makes a pipeline from a document or a template. With neither, it has a Start with a webhook.",
  needs: "build",
  input: z
    .object({
      name: lineSchema(),
      document: documentSchema.optional(),
      ...carriedFields,
      template: z.string().max(100).optional(),
    })
    .refine((input) => !(input.document && input.template), "Give `document` or `template`, not both."),
  output: pipelineSchema,
  async run(actor, { name, document = blank, template, ...carried }) {
    const content =
      template === undefined ? { document, ...carried } : await withModel(actor, findTemplate(template));
    const draft = checkDraft(content.document, undefined);
    return transaction(async (tx) => {
      const pipeline = await insertPipeline(tx, actor, name, draft, content);
      if ("helper" in content && content.helper) await insertHelper(tx, actor, pipeline, content.helper);
      return describePipeline(tx, actor, pipeline);
    });
  },
});

function findTemplate(id: string): Template {
  const template = offeredTemplates().find((candidate) => candidate.id === id);
  if (!template) throw notFound("template");
  return template;
}
