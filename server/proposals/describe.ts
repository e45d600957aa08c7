import { z } from "zod";
import type { Executor } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { contracts } from "@/server/contracts";
import { settings } from "@/server/foundations/settings";
import { diffDocuments, diffSchema } from "@/server/graph/diff";
import { documentSchema } from "@/server/graph/document";
import { problemSchema } from "@/server/graph/problem";
import type { Pipeline } from "@/server/pipelines/load";
import { findProblems } from "@/server/pipelines/problems";
import { showSecrets } from "@/server/secrets/show";
import { digestOf, proposalSummarySchema, statusOf, type Proposal } from "./load";
import { cautionSchema, cautionsOf } from "./secret-rules";

export const proposalSchema = proposalSummarySchema.extend({
  url: z.string().describe("Where a person reviews it."),
  base: documentSchema.describe("The draft that it was made for."),
  document: documentSchema.describe("That draft with the change."),
  diff: diffSchema,
  problems: z.array(problemSchema),
  cautions: z.array(cautionSchema).describe("Changes to nodes that use a saved secret or a credential."),
});

export async function describeProposal(
  executor: Executor,
  actor: Actor,
  pipeline: Pipeline,
  proposal: Proposal,
): Promise<z.input<typeof proposalSchema>> {
  const status = statusOf(proposal, digestOf(pipeline.draft));
  const revision = status === "open" ? pipeline.revision : proposal.baseRevision;
  const { document: base } = await showSecrets(executor, pipeline, { document: proposal.base, revision });
  const { document } = await showSecrets(executor, pipeline, { document: proposal.document, revision });
  return {
    ...proposal,
    status,
    url: `${settings().url}/pipelines/${pipeline.id}/proposals?proposal=${proposal.id}`,
    base,
    document,
    diff: diffDocuments(base, document),
    problems: proposal.decision ? [] : await findProblems(executor, actor, pipeline, document),
    cautions: cautionsOf({ contracts: contracts(), draft: base, proposed: document }),
  };
}
