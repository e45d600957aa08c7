import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { behaviourDiff } from "@/server/behaviour/diff";
import type { Diff } from "@/server/graph/diff";
import { isBlocking } from "@/server/graph/problem";
import { loadPipeline } from "@/server/pipelines/load";
import { changeFields, checkChange } from "../change";
import { createProposal, proposalFields } from "../create";
import { getProposal } from "../get";
import { previewChange } from "../preview";
import { simulateChange, sourceFields } from "../simulate";
import { defineTool, pipelineField, problemLines } from "./define";
import { describeWalk } from "./runs";

export const validateTool = defineTool({
  name: "validate",
  title: "Checking the change",
  description:
    "Lists the problems that the draft would have after a change, each with its fix. With no change, those that it has. It stores nothing.",
  needs: "read",
  input: z.strictObject({ pipeline: pipelineField, ...changeFields }),
  async run(actor, { pipeline: id, ...change }) {
    const { diff, problems } = await previewChange(actor, { id, ...change });
    return {
      publishable: !problems.some(isBlocking),
      changes: idsIn(diff),
      problems: problemLines(problems),
    };
  },
});

export const simulateTool = defineTool({
  name: "simulate",
  title: "Simulating the change",
  description:
    "Runs the draft, with a change or without, on a payload or on a past run. Nothing is sent or stored: a call to the outside, a model or another pipeline is skipped, shows its request, and gives the recorded answer or a placeholder.",
  needs: "read",
  input: z.strictObject({ pipeline: pipelineField, ...changeFields, ...sourceFields }),
  async run(actor, { pipeline: id, ...input }) {
    const walked = await simulateChange(actor, { id, ...input });
    return { status: walked.status, ...describeWalk(walked) };
  },
});

export const compareTool = defineTool({
  name: "compare_behaviour",
  title: "Replaying recent runs",
  description:
    "Replays the last 50 real runs on the published version and on the draft with a change, and says which would behave differently, and how. Nothing is sent or stored.",
  needs: "read",
  input: z.strictObject({ pipeline: pipelineField, ...changeFields }),
  async run(actor, { pipeline: id, ...change }) {
    const { proposed } = await checkChange(db(), await loadPipeline(db(), actor, id), change);
    const { summary, groups } = await behaviourDiff(actor, { id, document: proposed });
    const differences = groups.slice(0, 20).map(({ outcome, node, phrase, runs }) => ({
      outcome,
      node,
      phrase,
      count: runs.length,
      runs: runs.slice(0, 3),
    }));
    return { summary, differences };
  },
});

export const proposeTool = defineTool({
  name: "propose_change",
  title: "Making the proposal",
  description:
    "Suggests a change to a draft, for a person to accept or reject at the `url` that it gives. Put all the edits of one change in one call. A change that brings errors is refused, with their fixes. Nothing changes until it is accepted.",
  needs: "propose",
  input: z.strictObject({ pipeline: pipelineField, ...proposalFields }),
  async run(actor, { pipeline, ...input }) {
    const { id, url, diff, problems } = await createProposal(actor, { id: pipeline, ...input, strict: true });
    return { proposal: id, url, changes: idsIn(diff), problems: problemLines(problems) };
  },
});

export const getProposalTool = defineTool({
  name: "get_proposal",
  title: "Reading a proposal",
  description: "Tells whether a proposal is open, outdated by a newer draft, accepted, or rejected and why.",
  needs: "read",
  input: z.strictObject({ proposal: idSchema.describe("The proposal's id.") }),
  async run(actor, { proposal: id }) {
    const { title, status, reason, url, diff, problems } = await getProposal(actor, { id });
    return { title, status, reason, url, changes: idsIn(diff), problems: problemLines(problems) };
  },
});

function idsIn({ nodes, links }: Diff) {
  const ids = (entries: { id: string }[]) => (entries.length > 0 ? entries.map(({ id }) => id) : undefined);
  return {
    added: ids(nodes.added),
    changed: ids(nodes.changed),
    removed: ids(nodes.removed),
    links: Object.values(links).flat().length,
  };
}
