import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { planOf } from "@/server/billing/plans";
import { audit } from "@/server/cabinets/audit";
import { lockCabinet } from "@/server/cabinets/load";
import { Refusal } from "@/server/foundations/refusal";
import type { Lifted } from "@/server/secrets/lift";
import { adopt, type Carried } from "./carried";
import { lockPipeline, type Pipeline } from "./load";
import { writeDraft } from "./write-draft";

/** Makes a pipeline, whose first draft is revision 1. */
export async function insertPipeline(
  tx: Transaction,
  actor: Actor,
  name: string,
  draft: Lifted,
  carried: Carried,
): Promise<Pipeline> {
  await requireRoom(tx, actor.cabinetId);
  const id = newId();
  await tx
    .insert(pipelines)
    .values({ id, cabinetId: actor.cabinetId, name, draft: { nodes: [], links: [] }, revision: 0 });
  await audit(tx, actor, "pipeline.create", { id, name });
  const pipeline = await lockPipeline(tx, actor, id);
  const document = await adopt(tx, actor, pipeline, carried, draft.document);
  return writeDraft(tx, actor, pipeline, { ...draft, document });
}

/** The cabinet's lock makes requests that arrive together count one after another. */
async function requireRoom(tx: Transaction, cabinetId: string): Promise<void> {
  const { title, pipelines: limit } = planOf(await lockCabinet(tx, cabinetId));
  if (limit === null || (await tx.$count(pipelines, eq(pipelines.cabinetId, cabinetId))) < limit) return;
  throw new Refusal(
    "plan",
    `The ${title} plan has room for ${limit} pipelines. Delete one, or upgrade to PRO.`,
    { code: "plan_limit" },
  );
}
