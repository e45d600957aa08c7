import { z } from "zod";
import { transaction } from "@/db/client";
import { defineUseCase, lineSchema } from "@/server/access/use-case";
import { documentSchema, type PipelineDocument } from "@/server/graph/document";
import { notFound } from "@/server/refusal";
import { describePipeline, pipelineSchema } from "./describe";
import { insertPipeline } from "./insert";
import { templates } from "./templates/registry";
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
      template: z.string().max(100).optional(),
    })
    .refine((input) => !(input.document && input.template), "Give `document` or `template`, not both."),
  output: pipelineSchema,
  run(actor, { name, document, template }) {
    const draft = checkDraft(document ?? startingPoint(template), undefined);
    return transaction(async (tx) => describePipeline(tx, await insertPipeline(tx, actor, name, draft)));
  },
});

function startingPoint(id: string | undefined): PipelineDocument {
  if (id === undefined) return blank;
  const template = templates.find((candidate) => candidate.id === id);
  if (!template) throw notFound("template");
  return template.document;
}
