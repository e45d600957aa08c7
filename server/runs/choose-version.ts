import { db, transaction } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { contracts } from "@/server/contracts";
import { Refusal } from "@/server/foundations/refusal";
import type { PipelineDocument } from "@/server/graph/document";
import { testObstacles } from "@/server/graph/test-obstacles";
import { lockPipeline, type Pipeline } from "@/server/pipelines/load";
import { findProblems } from "@/server/pipelines/problems";
import { snapshotDraft } from "@/server/pipelines/snapshot";
import { findVersion, publishedVersion } from "@/server/pipelines/version";
import { refusalFor } from "@/server/pipelines/write-draft";
import { showSecrets } from "@/server/secrets/show";

export interface Runnable {
  id: string;
  document: PipelineDocument;
}

export async function chooseVersion(
  actor: Actor,
  pipeline: Pipeline,
  which: number | "published" | "draft",
): Promise<Runnable> {
  if (typeof which === "number") return findVersion(db(), pipeline, which);
  if (which === "draft") return runnableDraft(actor, pipeline.id);

  const published = await publishedVersion(db(), pipeline);
  if (published) return published;
  throw new Refusal(
    "invalid",
    'This pipeline isn\'t published. Publish it, or run the draft with "version": "draft".',
    {
      code: "not_published",
    },
  );
}

function runnableDraft(actor: Actor, id: string): Promise<Runnable> {
  return transaction(async (tx) => {
    const pipeline = await lockPipeline(tx, actor, id);
    const { draft: document, revision } = pipeline;
    const shown = await showSecrets(tx, pipeline, { document, revision });
    const problems = await findProblems(tx, actor, pipeline, shown.document);
    const obstacles = testObstacles(contracts(), shown.document, problems);
    if (obstacles.length > 0) throw refusalFor("The draft can't run yet.", "not_runnable", obstacles);
    return { id: await snapshotDraft(tx, pipeline), document };
  });
}
