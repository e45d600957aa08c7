import type { Transaction } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { drawRoute } from "@/server/portals/connect-route";
import { loadOwnMirrors } from "@/server/portals/mirrors";
import { goLive } from "../go-live";
import { insertPipeline } from "../insert";
import type { Pipeline } from "../load";
import { draftContent } from "../version";
import { checkDraft } from "../write-draft";
import type { Helper } from "./template";

/** Makes a template's second canvas. It is published and routed, so that the first one's draft can be tried at once. */
export async function insertHelper(
  tx: Transaction,
  actor: Actor,
  asker: Pipeline,
  helper: Helper,
): Promise<void> {
  const pipeline = await insertPipeline(tx, actor, helper.name, checkDraft(helper.document, undefined), {});
  await goLive(tx, actor, pipeline, { ...(await draftContent(tx, pipeline)), message: "From a template" });

  const doors = await loadOwnMirrors(tx, pipeline);
  for (const from of await loadOwnMirrors(tx, asker)) {
    const to = doors.find(({ latest }) => latest.name === from.latest.name);
    if (to) await drawRoute(tx, actor, from.id, to.id);
  }
}
