import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Executor } from "@/db/client";
import { apiKeys } from "@/db/schema/cabinets";
import { proposals } from "@/db/schema/proposals";
import type { Actor } from "@/server/access/actor";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { diffDocuments, isEmptyDiff } from "@/server/graph/diff";
import { lockPipeline, type Pipeline } from "@/server/pipelines/load";
import { refusalFor } from "@/server/pipelines/write-draft";
import { changeFields, checkChange, findChangeProblems } from "./change";
import { describeProposal, proposalSchema } from "./describe";
import { basedOn } from "./load";

const MAX_UNDECIDED = 100;

export const proposalFields = {
  title: lineSchema(200).describe("What it does, in a few words."),
  description: z
    .string()
    .trim()
    .max(5000)
    .regex(/^[^\0]*$/, "Remove the NUL character.")
    .optional()
    .describe("Why, and what a person has to fill in after accepting. Plain text."),
  ...changeFields,
};

export const createProposal = defineUseCase({
  summary: "Suggests a change to a draft, as `edits` or as a whole `document`, for a person to accept.",
  needs: "propose",
  input: z.object({
    id: idSchema,
    ...proposalFields,
    strict: z.boolean().optional().describe("Refuses a change that brings errors which block publishing."),
  }),
  output: proposalSchema,
  run: (actor, { id, title, description = "", strict, ...change }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      const checked = await checkChange(tx, pipeline, change);
      const { document } = checked.lifted;
      if (isEmptyDiff(diffDocuments(pipeline.draft, document))) {
        throw new Refusal("invalid", "This changes nothing. Give `edits`, or a `document` that differs.");
      }
      if (strict) {
        const { introduced } = await findChangeProblems(tx, actor, pipeline, checked);
        if (introduced.length > 0) throw refusalFor("Nothing was proposed.", "not_publishable", introduced);
      }
      await requireRoom(tx, pipeline);

      const where = { cabinetId: pipeline.cabinetId, pipelineId: pipeline.id };
      const by = { author: actor.name, via: await keyNameOf(tx, actor) };
      const [proposal] = await tx
        .insert(proposals)
        .values({ ...where, ...by, ...basedOn(pipeline), title, description, document })
        .returning();
      if (!proposal) throw new Error("An insert returned no row.");
      await audit(tx, actor, "proposal.create", { id: proposal.id, name: title, pipeline: pipeline.name });
      return describeProposal(tx, actor, pipeline, proposal);
    }),
});

async function requireRoom(executor: Executor, { cabinetId, id }: Pipeline): Promise<void> {
  const undecided = await executor.$count(
    proposals,
    and(eq(proposals.cabinetId, cabinetId), eq(proposals.pipelineId, id), isNull(proposals.decision)),
  );
  if (undecided < MAX_UNDECIDED) return;
  const message = `This pipeline has ${MAX_UNDECIDED} undecided proposals, which is the limit. Accept or reject some first.`;
  throw new Refusal("conflict", message, { code: "too_many_proposals" });
}

async function keyNameOf(executor: Executor, { key }: Actor): Promise<string | undefined> {
  if (!key) return undefined;
  const [row] = await executor.select({ name: apiKeys.name }).from(apiKeys).where(eq(apiKeys.id, key.id));
  return row?.name;
}
