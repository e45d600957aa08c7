import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { members } from "@/db/schema/cabinets";
import { pipelines } from "@/db/schema/pipelines";
import { canvasMembers } from "@/db/schema/portals";
import { roleAllows } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { lockPipeline, type Pipeline } from "@/server/pipelines/load";
import { requirePromptsKept } from "./closed-prompts";
import { requirePro } from "./gate";
import { accessSchema, describeAccess } from "./get-access";
import { keepPrivate } from "./private-roles";

export const setAccess = defineUseCase({
  summary:
    "Closes a canvas to all but the listed members and the cabinet's admins, or opens it to every member.",
  needs: "build",
  input: z.object({
    id: idSchema,
    closed: z.boolean(),
    members: z.array(idSchema).max(1000).default([]),
    privateRoles: z.array(idSchema).max(1000).optional().describe("Left out, they stay as they are."),
  }),
  output: accessSchema,
  run: (actor, { id, closed, members: chosen, privateRoles }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      // After a downgrade a closed canvas stays closed, and its list can still be kept right.
      if (closed && !pipeline.closed) await requirePro(tx, actor.cabinetId, "Closing a canvas");
      const listed = closed ? [...new Set(chosen)] : [];
      if (closed && !roleAllows(actor.role, "administer") && !listed.includes(actor.userId))
        throw new Refusal("invalid", "This would lock you out of the canvas. Put yourself on its list.");

      const areMembers = and(eq(members.cabinetId, actor.cabinetId), inArray(members.userId, listed));
      if ((await tx.$count(members, areMembers)) < listed.length) throw notFound("member");
      await writeAccess(tx, pipeline, closed, listed);
      await requirePromptsKept(tx, pipeline);
      const kept = closed ? privateRoles : [];
      if (kept) await keepPrivate(tx, actor, pipeline, kept);
      await audit(tx, actor, closed ? "pipeline.close" : "pipeline.open", {
        id,
        name: pipeline.name,
        members: closed ? listed.length : undefined,
      });
      return describeAccess(tx, { ...pipeline, closed });
    }),
});

/** A copy of a closed canvas is closed to the same people. */
export async function copyAccess(tx: Transaction, original: Pipeline, copy: Pipeline): Promise<void> {
  if (!original.closed) return;
  const listed = await tx.select().from(canvasMembers).where(eq(canvasMembers.pipelineId, original.id));
  await writeAccess(
    tx,
    copy,
    true,
    listed.map(({ userId }) => userId),
  );
}

async function writeAccess(
  tx: Transaction,
  pipeline: Pipeline,
  closed: boolean,
  userIds: string[],
): Promise<void> {
  const { cabinetId, id: pipelineId } = pipeline;
  await tx.update(pipelines).set({ closed }).where(eq(pipelines.id, pipelineId));
  await tx.delete(canvasMembers).where(eq(canvasMembers.pipelineId, pipelineId));
  if (userIds.length > 0)
    await tx.insert(canvasMembers).values(userIds.map((userId) => ({ cabinetId, pipelineId, userId })));
}
