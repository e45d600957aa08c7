import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import type { OwnMirror } from "@/server/graph/mirrors";
import type { Port } from "@/server/graph/ports";
import { drawRoute } from "@/server/portals/connect-route";
import { loadOwnMirrors } from "@/server/portals/mirrors";
import { goLive } from "../go-live";
import { insertPipeline } from "../insert";
import { opensFor, type Pipeline } from "../load";
import { draftContent } from "../version";
import { checkDraft } from "../write-draft";
import type { Helper } from "./template";

/** Gives a template its second canvas, published and routed, so that the first one's draft can be tried at once. */
export async function insertHelper(
  tx: Transaction,
  actor: Actor,
  asker: Pipeline,
  helper: Helper,
): Promise<void> {
  const ports = await loadOwnMirrors(tx, asker);
  const pipeline = (await findHelper(tx, actor, helper, ports)) ?? (await publishHelper(tx, actor, helper));
  const doors = await loadOwnMirrors(tx, pipeline);
  for (const from of ports) {
    const to = doors.find(({ latest }) => latest.name === from.latest.name);
    if (to) await drawRoute(tx, actor, from.id, to.id);
  }
}

/** One helper serves many canvases, so the one that this template made before is used while it still answers. */
async function findHelper(tx: Transaction, actor: Actor, { name }: Helper, ports: OwnMirror[]) {
  const namesakes = await tx
    .select({ id: pipelines.id, cabinetId: pipelines.cabinetId })
    .from(pipelines)
    .where(and(opensFor(actor), eq(pipelines.name, name), eq(pipelines.paused, false)))
    .orderBy(pipelines.id);
  for (const pipeline of namesakes) {
    const doors = await loadOwnMirrors(tx, pipeline);
    if (ports.every(({ latest }) => doors.some((door) => answers(door, latest)))) return pipeline;
  }
  return undefined;
}

function answers({ latest, live }: OwnMirror, asked: Port): boolean {
  const fits = (port: Port | null) => port?.name === asked.name && port.dataType === asked.dataType;
  return fits(latest) && fits(live) && live?.receiverId !== undefined;
}

async function publishHelper(tx: Transaction, actor: Actor, helper: Helper): Promise<Pipeline> {
  const pipeline = await insertPipeline(tx, actor, helper.name, checkDraft(helper.document, undefined), {});
  await goLive(tx, actor, pipeline, { ...(await draftContent(tx, pipeline)), message: "From a template" });
  return pipeline;
}
