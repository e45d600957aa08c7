import { z } from "zod";
import type { Executor } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { parseInput } from "@/server/access/parse-input";
import { contracts } from "@/server/contracts";
import { nearest } from "@/server/expressions/wording";
import { Refusal } from "@/server/foundations/refusal";
import { documentSchema, type PipelineDocument } from "@/server/graph/document";
import { blocking, isBlocking, type Problem } from "@/server/graph/problem";
import { validate } from "@/server/graph/validate";
import { fieldsOf } from "@/server/graph/walk-fields";
import { showDraft } from "@/server/pipelines/describe";
import { requireRevision, type Pipeline } from "@/server/pipelines/load";
import { loadReferences } from "@/server/pipelines/references";
import { checkDraft, refusalFor } from "@/server/pipelines/write-draft";
import type { Lifted } from "@/server/secrets/lift";
import { showSecrets } from "@/server/secrets/show";
import { arrangedLike } from "./arrange";
import { applyEdits, editSchema } from "./edits";
import { secretUseFaults, secretWriteFaults } from "./secret-rules";

/** A change to a draft. With neither `edits` nor `document`, it is the draft itself. */
export const changeFields = {
  edits: z
    .array(editSchema)
    .max(200)
    .optional()
    .meta({
      description: "Small changes to the draft, made in order.",
      examples: [[{ op: "change", id: "start", label: "Orders" }]],
    }),
  document: documentSchema.optional().describe("The whole new draft, in place of `edits`."),
  revision: z.int().optional().describe("The revision of the draft that was read. `document` needs it."),
};

export type Change = z.infer<z.ZodObject<typeof changeFields>>;

export interface Checked {
  /** Ready for `writeDraft`. It keeps every secret as it is. */
  lifted: Lifted;
  /** Both as they read. */
  draft: PipelineDocument;
  proposed: PipelineDocument;
}

/** The write check, and a proposal's rules about secrets. It stores nothing. */
export async function checkChange(executor: Executor, pipeline: Pipeline, change: Change): Promise<Checked> {
  requireRevision(pipeline, change.revision);
  const { document: draft } = await showDraft(executor, pipeline);
  const sent = arrangedLike(draft, documentAfter(draft, change));
  refuse(unknownTypeFaults(draft, sent));

  const written = checkDraft(sent, pipeline.draft);
  refuse(secretWriteFaults(written));
  // A `{"saved": true}` would take back a secret that the draft has left, so none is passed on.
  const lifted = {
    ...written,
    writes: written.writes.map((write) => ({ ...write, action: "keep" as const })),
  };

  const { document: proposed } = await showSecrets(executor, pipeline, {
    ...pipeline,
    document: lifted.document,
  });
  refuse(secretUseFaults({ contracts: contracts(), draft, proposed }));
  return { lifted, draft, proposed };
}

/** The problems of the changed draft, and the errors among them that the change brings and could mend. */
export async function findChangeProblems(
  executor: Executor,
  actor: Actor,
  pipeline: Pipeline,
  { draft, proposed }: Checked,
): Promise<{ problems: Problem[]; introduced: Problem[] }> {
  const references = await loadReferences(executor, actor, pipeline);
  const keyOf = ({ severity, code, node, field }: Problem) => JSON.stringify([severity, code, node, field]);
  const known = new Set(validate(draft, contracts(), references).map(keyOf));
  const problems = validate(proposed, contracts(), references);
  // A secret, and a node that was added with no config for want of a credential, are left to a person.
  const needsSetup = ({ code, field }: Problem) => code === "unconfigured" && field === undefined;
  const isMendable = (each: Problem) =>
    isBlocking(each) && !needsSetup(each) && !isAboutSecret(proposed, each);
  return { problems, introduced: problems.filter((each) => isMendable(each) && !known.has(keyOf(each))) };
}

export function isAboutSecret(document: PipelineDocument, problem: Problem): boolean {
  const node = document.nodes.find(({ id }) => id === problem.node);
  const fields = node ? fieldsOf(contracts(), node) : [];
  return fields.some(({ field, path }) => field.kind === "secret" && path === problem.field);
}

function documentAfter(draft: PipelineDocument, { edits, document, revision }: Change): PipelineDocument {
  if (!document) return parseInput(documentSchema, applyEdits(draft, edits ?? []));
  if (edits) throw new Refusal("invalid", "Give `edits` or `document`, not both.");
  if (revision === undefined) {
    throw new Refusal("invalid", "Give `revision` with `document`: the one of the draft that you read.");
  }
  return document;
}

/** An import may bring a type from another edition. From a proposal, it is a mistake. */
function unknownTypeFaults(draft: PipelineDocument, sent: PipelineDocument): Problem[] {
  const types = contracts().nodes.map(({ type }) => type);
  const had = new Map(draft.nodes.map(({ id, type }) => [id, type]));
  return sent.nodes
    .filter(({ id, type }) => !types.includes(type) && had.get(id) !== type)
    .map(({ id, type }) => {
      const meant = nearest(type, types);
      const fix = meant ? `Use "${meant}".` : `Use one of ${types.join(", ")}.`;
      return blocking("unknown_type", { node: id, message: `There is no node type "${type}".`, fix });
    });
}

function refuse(faults: Problem[]): void {
  if (faults.length > 0) throw refusalFor("Nothing was saved.", "invalid_config", faults);
}
