import { prepared } from "@/db/client";
import type { PickedUp, Stores } from "@/server/nodes/ports";
import type { StoresRequest } from "@/server/runtime/host";
import { failWithoutPro, PLAN_COLUMNS, type PlanRow } from "./gate";
import { lockMailbox, MAILBOX_SIZE, markDelivered, meantFor, oldestWaiting, pickedUp } from "./mailbox";

const findMailbox = prepared<PlanRow & { mirrorId: string | null }>(
  "find-mailbox",
  `select ${PLAN_COLUMNS}, (
     select mirrors.id from version_ports join mirrors on mirrors.id = mirror_id
     where version_id = $2 and port = $3 and waiting > 0
   ) as "mirrorId"
   from cabinets where id = $1`,
);

/** Takes what waits for this run out of its port's mailbox, oldest first. */
export async function takeMessages(
  { tx, run, owed }: StoresRequest,
  { port, dataType }: Parameters<Stores["takeMessages"]>[0],
): Promise<PickedUp[]> {
  const [found] = await findMailbox(tx, [run.cabinetId, run.versionId, port]);
  failWithoutPro(found);
  const mirror = found.mirrorId === null ? undefined : await lockMailbox(tx, found.mirrorId);
  if (!mirror) return [];

  const which = meantFor(mirror, dataType, run.options.conversation);
  const taken = await oldestWaiting(tx, mirror, which, MAILBOX_SIZE);
  await markDelivered(tx, mirror, taken, run.id);
  tx.afterCommit(() => taken.forEach(({ id }) => owed.add(id)));
  return taken.map(pickedUp);
}
