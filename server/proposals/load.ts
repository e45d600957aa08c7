import { createHash } from "node:crypto";
import { and, eq, getTableColumns, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Executor, Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { proposals } from "@/db/schema/proposals";
import type { Actor } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { stringifyJson } from "@/server/expressions/json";
import { notFound, Refusal } from "@/server/foundations/refusal";
import type { PipelineDocument } from "@/server/graph/document";
import { outputOf } from "@/server/graph/tree";
import { lockPipeline, opensFor, type Pipeline } from "@/server/pipelines/load";
import { contentOf } from "./merge";

export type Proposal = typeof proposals.$inferSelect;

export const proposalSummarySchema = z.object({
  id: z.string(),
  pipelineId: z.string(),
  title: z.string(),
  description: z.string(),
  status: z
    .enum(["open", "outdated", "accepted", "rejected"])
    .describe("`outdated`: it is undecided, and the draft has changed since it was made."),
  author: z.string(),
  via: z.string().nullable().describe("The API key or the model that wrote it."),
  createdAt: timeSchema,
  decidedBy: z.string().nullable(),
  decidedAt: timeSchema.nullable(),
  reason: z.string().nullable().describe("Why it was rejected."),
});

export type ProposalSummary = z.infer<typeof proposalSummarySchema>;

const { base: _base, document: _document, ...summaryColumns } = getTableColumns(proposals);

/** The proposals of the pipelines that this actor may open, without their documents. */
export function selectProposals(executor: Executor, actor: Actor, where: SQL | undefined) {
  return executor
    .select(summaryColumns)
    .from(proposals)
    .innerJoin(pipelines, eq(pipelines.id, proposals.pipelineId))
    .where(and(eq(proposals.cabinetId, actor.cabinetId), opensFor(actor), where));
}

export async function loadProposal(executor: Executor, actor: Actor, id: string) {
  const [found] = await executor
    .select({ proposal: proposals, pipeline: pipelines })
    .from(proposals)
    .innerJoin(pipelines, eq(pipelines.id, proposals.pipelineId))
    .where(and(eq(proposals.cabinetId, actor.cabinetId), eq(proposals.id, id), opensFor(actor)));
  if (!found) throw notFound("proposal");
  return found;
}

/** Loads one that is still undecided, under its pipeline's lock, which every decision takes. */
export async function lockUndecided(tx: Transaction, actor: Actor, id: string) {
  const [summary] = await selectProposals(tx, actor, eq(proposals.id, id));
  if (!summary) throw notFound("proposal");
  await lockPipeline(tx, actor, summary.pipelineId);

  const found = await loadProposal(tx, actor, id);
  const { decision, decidedBy } = found.proposal;
  if (!decision) return found;
  throw new Refusal("conflict", `${decidedBy} has already ${decision} this proposal.`, { code: "decided" });
}

/** The same for two drafts that differ only in where their nodes lie. */
export function digestOf({ nodes, links }: PipelineDocument): string {
  const content = [nodes.map(contentOf), links.map((link) => [link.from, outputOf(link), link.to])];
  return createHash("sha256").update(stringifyJson(content)).digest("hex");
}

export function statusOf(
  { decision, baseDigest }: Pick<Proposal, "decision" | "baseDigest">,
  draftDigest: string | undefined,
): ProposalSummary["status"] {
  return decision ?? (baseDigest === draftDigest ? "open" : "outdated");
}

/** The columns that say which draft a proposal is for. */
export function basedOn({ draft, revision }: Pipeline) {
  return { base: draft, baseDigest: digestOf(draft), baseRevision: revision };
}
