import { and, eq, inArray } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { StepFailure } from "@/server/nodes/failure";
import { familyOf, growFamily } from "./family";
import { host, type ChildRequest } from "./host";
import { isQueueFull } from "./queue-limit";
import type { Run } from "./run";
import { insertRun, isPastAllowance, laneOf, newRun } from "./store/insert";

const MOST_HOPS = 16;

export interface Child {
  id: string;
  /** Once it is committed: settles when this process has stopped walking it, if it does walk it. */
  walked?: Promise<unknown>;
}

/** Starts a run inside another's transaction. Where there is room, this process walks it at once. */
export async function startChild(
  tx: Transaction,
  parent: Pick<Run, "id" | "cabinetId" | "pipelineId" | "mode" | "options">,
  { waitpointId, ...request }: ChildRequest,
): Promise<Child> {
  const { cabinetId, mode, options: inherited } = parent;
  const chain = [...(inherited.chain ?? []), parent.pipelineId];
  const options = {
    conversation: inherited.conversation,
    skipModels: inherited.skipModels,
    ...request.options,
    chain,
    family: familyOf(parent),
  };
  const insert = newRun({ ...request, cabinetId, mode, trigger: "receiver", options });
  const run = Object.assign(insert.run, { parentId: parent.id, waitpointId });

  const { engine, walkers } = host();
  const hasRoom = engine.hasRoom(cabinetId);
  const owned = hasRoom && !laneOf(run);
  await insertRun(tx, {
    ...insert,
    status: owned ? "running" : "queued",
    owner: owned ? walkers.id : undefined,
  }).catch((error: unknown) => {
    if (!isPastAllowance(error)) throw error;
    throw new StepFailure("plan", "This cabinet has used its plan's runs for the month. PRO has no limit.");
  });

  const child: Child = { id: run.id };
  tx.afterCommit(() => {
    if (owned) child.walked = walkers.walkStored(insert);
    else if (hasRoom) child.walked = walkers.advance(run).catch(() => {});
    else engine.start([{ id: run.id, cabinetId }]);
  });
  return child;
}

/**
 * Fails the step that would make a chain of runs too long, and names the loop in it. A loop that starts several runs
 * at each hop would start millions before its last, so it is also stopped once it has filled the queue.
 * A run that may start is counted against its family.
 */
export async function requireHopLeft(tx: Transaction, parent: Run, pipelineId: string): Promise<void> {
  const chain = [...(parent.options.chain ?? []), parent.pipelineId];
  const isTooLong = chain.length > MOST_HOPS;
  const isFlooding =
    isQueueFull(parent.cabinetId) && chain.indexOf(pipelineId) < chain.lastIndexOf(pipelineId);
  if (!isTooLong && !isFlooding) return growFamily(parent);

  const loop = [...chain.slice(Math.max(chain.lastIndexOf(pipelineId), 0)), pipelineId];
  const rows = await tx
    .select({ id: pipelines.id, name: pipelines.name })
    .from(pipelines)
    .where(and(eq(pipelines.cabinetId, parent.cabinetId), inArray(pipelines.id, loop)));
  const names = loop.map((id) => `"${rows.find((row) => row.id === id)?.name ?? id}"`).join(" → ");
  const limit = isTooLong ? `after ${MOST_HOPS} hops` : "when it loops and has filled the cabinet's queue";
  throw new StepFailure(
    "hop_limit",
    `A chain of pipelines stops ${limit}, and this one keeps calling: ${names}. Break the loop, or give it a condition.`,
  );
}
