import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { planBots } from "@/server/channels/telegram/plan";
import { contracts } from "@/server/contracts";
import { Refusal } from "@/server/foundations/refusal";
import type { PipelineDocument } from "@/server/graph/document";
import { isBlocking, problemSchema, withFix, type Problem } from "@/server/graph/problem";
import { receiversOf } from "@/server/graph/receivers";
import { checkWrite } from "@/server/graph/write-check";
import { requireProToAdd } from "@/server/portals/gate";
import { reflectDraft } from "@/server/portals/reflect";
import { liftSecrets, type Lifted } from "@/server/secrets/lift";
import { storeSecrets } from "@/server/secrets/store";
import { dropUnknownConfigs } from "@/server/secrets/unknown-configs";
import { shapeProblems } from "@/server/shapes/problems";
import { showDraft } from "./describe";
import { reserveEndpoints } from "./endpoints";
import type { Pipeline } from "./load";
import { findProblems } from "./problems";
import { differsFromDraft, publishedVersion } from "./version";

export const savedDraftSchema = z.object({
  revision: z.number(),
  problems: z.array(problemSchema),
  /** The fields that now read as `{"saved": true}`. */
  savedSecrets: z.array(z.object({ node: z.string(), field: z.string() })),
});

/**
 * The write check. Configs that are the same in `known`, a document that we stored, pass unchecked, so a
 * drifted node never stops a save.
 */
export function checkDraft(sent: PipelineDocument, known: PipelineDocument | undefined): Lifted {
  const cleaned = dropUnknownConfigs(contracts(), sent, known);
  const lifted = liftSecrets(contracts(), cleaned.document);
  const before = known && liftSecrets(contracts(), known).document;
  const faults = [...lifted.problems, ...checkWrite(contracts(), before, lifted.document)].filter(isBlocking);
  if (faults.length === 0) faults.push(...shapeProblems(contracts(), before, lifted.document));
  if (faults.length > 0) throw refusalFor("Nothing was saved.", "invalid_config", faults);
  return { ...lifted, problems: cleaned.problems };
}

export function refusalFor(outcome: string, code: string, problems: Problem[]): Refusal {
  const [first, ...others] = problems.filter(isBlocking);
  const parts = [outcome, first?.node && `In node "${first.node}":`, first && withFix(first)];
  if (others.length > 0) parts.push(`(And ${others.length} more.)`);
  return new Refusal("invalid", parts.filter(Boolean).join(" "), { code, problems });
}

/** The one place where a draft is written. The caller holds the pipeline's lock. */
export async function writeDraft(
  tx: Transaction,
  actor: Actor,
  before: Pipeline,
  lifted: Lifted,
): Promise<Pipeline> {
  const draft = lifted.document;
  await requireProToAdd(tx, before.cabinetId, before.draft, draft);
  const published = await publishedVersion(tx, before);
  const written = {
    draft,
    revision: before.revision + 1,
    unpublished: await differsFromDraft(tx, { ...before, draft }, published),
    receiverKinds: [...new Set(receiversOf(draft).map((receiver) => receiver.kind))],
    updatedAt: new Date(),
  };
  await tx.update(pipelines).set(written).where(eq(pipelines.id, before.id));
  const pipeline = { ...before, ...written };
  await reserveEndpoints(tx, pipeline, draft);
  await reflectDraft(tx, pipeline, draft);

  const former = liftSecrets(contracts(), before.draft).writes;
  const changes = await storeSecrets(tx, pipeline, pipeline.revision, lifted.writes, former);
  if (changes.length > 0) await raiseEpoch(tx, pipeline.cabinetId);
  if (published && changes.some(({ place }) => place.path.endsWith("/bot_token"))) {
    const botsInUse = await planBots(tx, actor, pipeline, published);
    if (botsInUse.length > 0) throw refusalFor("Nothing was saved.", "invalid_config", botsInUse);
  }
  for (const { action, place, field } of changes) {
    await audit(tx, actor, `secret.${action}`, {
      id: pipeline.id,
      name: pipeline.name,
      node: place.nodeId,
      field,
    });
  }
  return pipeline;
}

export async function describeSaved(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  lifted: Lifted,
): Promise<z.infer<typeof savedDraftSchema>> {
  const { document, savedSecrets } = await showDraft(tx, pipeline);
  const problems = [...(await findProblems(tx, actor, pipeline, document)), ...lifted.problems];
  return { revision: pipeline.revision, problems, savedSecrets };
}
