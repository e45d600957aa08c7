import { db, prepared, type Executor } from "@/db/client";
import { credentialBinding, selectCredential, type CredentialUse } from "./credential";
import { bindingOf, placeKey, type Place } from "./place";
import { unseal } from "./seal";

const selectSealed = prepared<{ sealed: string }>(
  "open_secret",
  `select sealed from secrets
   where cabinet_id = $1 and pipeline_id = $2 and place = $3
     and (left_at is null or left_at > (select revision from versions where cabinet_id = $1 and id = $4))`,
);

/** Today's secret for one field of a version, if it has one for this destination. */
export async function openSecret(
  request: Place & { cabinetId: string; pipelineId: string; versionId: string },
  executor: Executor = db(),
): Promise<string | undefined> {
  const { cabinetId, pipelineId, versionId } = request;
  const [row] = await selectSealed(executor, [cabinetId, pipelineId, placeKey(request), versionId]);
  return row && unseal(row.sealed, bindingOf({ cabinetId, id: pipelineId }, placeKey(request)));
}

export type OpenedCredential = CredentialUse & { name: string; origin: string; secret: string };

/** The caller sends it to its origin only. */
export async function openCredential(
  request: { cabinetId: string; id: string },
  executor: Executor = db(),
): Promise<OpenedCredential | undefined> {
  const [row] = await selectCredential(executor, request.cabinetId, request.id);
  if (!row) return undefined;
  return {
    ...row.use,
    name: row.name,
    origin: row.origin,
    secret: unseal(row.sealed, credentialBinding(row)),
  };
}
