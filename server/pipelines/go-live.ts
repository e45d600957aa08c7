import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { pipelines, versions } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { planBots } from "@/server/channels/telegram/plan";
import { contracts } from "@/server/contracts";
import { isBlocking, problemSchema } from "@/server/graph/problem";
import { surfaceOf } from "@/server/graph/surface";
import { reflectLive } from "@/server/portals/reflect";
import { secretPlacesOf } from "@/server/secrets/secret-fields";
import { showSecrets } from "@/server/secrets/show";
import { wipeUnusedSecrets } from "@/server/secrets/store";
import { planSchedules } from "@/server/triggers/schedules";
import { describeReceivers, openEndpoints, receiverSchema } from "./endpoints";
import { recordLiveReferences } from "./live-references";
import type { Pipeline } from "./load";
import { findProblems } from "./problems";
import { differsFromDraft, latestNumber, type Content } from "./version";
import { refusalFor } from "./write-draft";

export const publishedSchema = z.object({
  version: z.number(),
  receivers: z.array(receiverSchema),
  problems: z.array(problemSchema),
});

/** The one place where a version goes live. The caller holds the pipeline's lock. */
export async function goLive(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  release: Content & { message: string; source?: number },
): Promise<z.infer<typeof publishedSchema>> {
  // This takes the cabinet's lock, so what is validated here can't be deleted or republished meanwhile.
  await raiseEpoch(tx, pipeline.cabinetId);
  const shown = await showSecrets(tx, pipeline, release);
  const problems = await findProblems(tx, actor, pipeline, shown.document);
  if (problems.some(isBlocking)) throw refusalFor("Nothing was published.", "not_publishable", problems);

  const { document } = release;
  const id = newId();
  const number = (await latestNumber(tx, pipeline)) + 1;
  await tx.insert(versions).values({
    ...release,
    id,
    cabinetId: pipeline.cabinetId,
    pipelineId: pipeline.id,
    number,
    author: actor.name,
    secretPlaces: secretPlacesOf(document),
  });
  const surface = surfaceOf(document, contracts());
  const unpublished = await differsFromDraft(tx, pipeline, release);
  await tx
    .update(pipelines)
    .set({ publishedId: id, surface, unpublished, updatedAt: new Date() })
    .where(eq(pipelines.id, pipeline.id));

  await openEndpoints(tx, pipeline, document);
  await reflectLive(tx, pipeline, { id, document });
  await planSchedules(tx, pipeline, document);
  const botsInUse = await planBots(tx, actor, pipeline, { id, document });
  if (botsInUse.length > 0) throw refusalFor("Nothing was published.", "not_publishable", botsInUse);
  await recordLiveReferences(tx, pipeline, document);
  await wipeUnusedSecrets(tx, pipeline, secretPlacesOf(pipeline.draft));
  await audit(tx, actor, "pipeline.publish", {
    id: pipeline.id,
    name: pipeline.name,
    version: number,
    source: release.source,
  });
  return { version: number, receivers: await describeReceivers(tx, actor, pipeline, document), problems };
}
