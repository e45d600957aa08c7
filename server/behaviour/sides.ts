import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { documentSchema, type PipelineDocument } from "@/server/graph/document";
import { treeOf, type Tree } from "@/server/graph/tree";
import type { Pipeline } from "@/server/pipelines/load";
import { diffContents, publishedVersion, type Content } from "@/server/pipelines/version";
import { runnableContent } from "@/server/proposals/runnable";
import { compileProgram, type Program } from "@/server/runtime/walk/program";

export const comparedField = {
  document: documentSchema
    .optional()
    .describe("What to compare with the published version. By default the draft."),
};

export interface Side {
  content: Content;
  tree: Tree;
  program: Program;
}

/** The published version, and what would replace it. */
export interface Sides {
  before: Side;
  after: Side;
  published: { id: string; number: number };
  /** The nodes that were added, removed, moved in the tree or set up differently. */
  touched: string[];
}

/** Undefined while nothing is published. */
export async function loadSides(
  actor: Actor,
  pipeline: Pipeline,
  document: PipelineDocument | undefined,
): Promise<Sides | undefined> {
  const version = await publishedVersion(db(), pipeline);
  if (!version) return undefined;
  const changed = await runnableContent(actor, pipeline, { document, revision: pipeline.revision });

  const { nodes, links } = diffContents(version, changed);
  const reconfigured = nodes.changed.filter(({ changes }) =>
    changes.some(({ field }) => /^(type|config)/.test(field)),
  );
  const touched = [
    ...[...nodes.added, ...nodes.removed, ...reconfigured].map(({ id }) => id),
    ...[...links.added, ...links.removed].map(({ to }) => to),
  ];
  const published = { id: version.id, number: version.number ?? 0 };
  return { before: sideOf(version), after: sideOf(changed), published, touched };
}

/** Pinned samples are left out, or a made-up answer would pass for a known one. */
function sideOf(content: Content): Side {
  const { document, frozen } = content;
  const nodes = document.nodes.map((node) => ({ ...node, sample: undefined }));
  return { content, tree: treeOf(document), program: compileProgram({ ...document, nodes }, frozen) };
}
