import { and, eq, inArray, notInArray } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { prompts } from "@/db/schema/agents";
import type { Actor } from "@/server/access/actor";
import { promptsFor } from "@/server/agents/prompts/load";
import { lockCabinet } from "@/server/cabinets/load";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { usersOf } from "@/server/pipelines/live-references";
import type { Pipeline } from "@/server/pipelines/load";

/** Makes exactly these roles private to the canvas, and gives the others that were back to the cabinet. */
export async function keepPrivate(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  ids: string[],
): Promise<void> {
  // Publishing holds this lock too, so no other pipeline can take up one of them meanwhile.
  await lockCabinet(tx, actor.cabinetId);
  const roles = (await promptsFor(tx, pipeline)).filter(
    ({ kind, id }) => kind === "role" && ids.includes(id),
  );
  if (roles.length < new Set(ids).size) throw notFound("role");

  const other = (await usersOf(tx, actor.cabinetId, "role", ids)).find(({ id }) => id !== pipeline.id);
  if (other) {
    const name = roles.find(({ id }) => id === other.targetId)?.name;
    throw new Refusal(
      "conflict",
      `Another published pipeline uses the role "${name}", so it can't be private. Write a role for this canvas alone.`,
      { code: "in_use" },
    );
  }

  const areRoles = and(eq(prompts.cabinetId, actor.cabinetId), eq(prompts.kind, "role"));
  await tx
    .update(prompts)
    .set({ pipelineId: null })
    .where(and(areRoles, eq(prompts.pipelineId, pipeline.id), notInArray(prompts.id, ids)));
  await tx
    .update(prompts)
    .set({ pipelineId: pipeline.id })
    .where(and(areRoles, inArray(prompts.id, ids)));
}
