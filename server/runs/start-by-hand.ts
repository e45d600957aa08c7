import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { authorizeMode } from "@/server/access/support";
import { planOf } from "@/server/billing/plans";
import { audit } from "@/server/cabinets/audit";
import { loadCabinet } from "@/server/cabinets/load";
import { notFound } from "@/server/foundations/refusal";
import type { Pipeline } from "@/server/pipelines/load";
import { acceptRun } from "@/server/runtime/accept";
import { noteEpoch } from "@/server/runtime/hosting/seen-epochs";
import { requireQueueRoom } from "@/server/runtime/queue-limit";
import type { RunRequest } from "@/server/runtime/run";

/** Starts a test or a replay, and gives the run's id. */
export async function startByHand(
  actor: Actor,
  pipeline: Pipeline,
  request: Omit<RunRequest, "cabinetId" | "deliveryId">,
): Promise<string> {
  authorizeMode(actor, request.mode);
  requireQueueRoom(actor.cabinetId);
  const cabinet = await loadCabinet(db(), actor.cabinetId);
  noteEpoch(cabinet.id, cabinet.epoch);
  const accepted = await acceptRun(
    { ...request, cabinetId: cabinet.id, deliveryId: undefined },
    { allowance: planOf(cabinet).runsPerMonth },
  );
  if (accepted.stale) throw notFound("pipeline");

  const { runId: run } = accepted;
  const { mode, trigger, options } = request;
  await audit(db(), actor, `run.${trigger}`, { id: run, name: pipeline.name, mode, of: options?.replayOf });
  return run;
}
