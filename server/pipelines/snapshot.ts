import { createHash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { versions } from "@/db/schema/pipelines";
import { stringifyJson } from "@/server/expressions/json";
import { bindPorts } from "@/server/portals/reflect";
import { secretPlacesOf } from "@/server/secrets/secret-fields";
import { showSecrets } from "@/server/secrets/show";
import type { Pipeline } from "./load";
import { draftContent, versionsOf } from "./version";

/** The id of an unnumbered version that holds the draft, for a test run. An identical one is used again. */
export async function snapshotDraft(tx: Transaction, pipeline: Pipeline): Promise<string> {
  const id = await storeSnapshot(tx, pipeline);
  await bindPorts(tx, pipeline, { id, document: pipeline.draft });
  return id;
}

async function storeSnapshot(tx: Transaction, pipeline: Pipeline): Promise<string> {
  const content = await draftContent(tx, pipeline);
  // As it reads, since two drafts that differ only in which secrets they may open don't run the same.
  const { document } = await showSecrets(tx, pipeline, content);
  const digest = createHash("sha256")
    .update(stringifyJson([document, content.frozen]))
    .digest("hex");

  // One that is used again counts as new, or it could be pruned before its run is stored.
  const [existing] = await tx
    .update(versions)
    .set({ createdAt: new Date() })
    .where(and(versionsOf(pipeline), eq(versions.digest, digest)))
    .returning({ id: versions.id });
  if (existing) return existing.id;

  const id = newId();
  await tx.insert(versions).values({
    ...content,
    id,
    cabinetId: pipeline.cabinetId,
    pipelineId: pipeline.id,
    digest,
    message: "",
    author: "",
    secretPlaces: secretPlacesOf(content.document),
  });
  return id;
}
