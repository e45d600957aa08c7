import { and, asc, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor, type Transaction } from "@/db/client";
import { members, users } from "@/db/schema/cabinets";
import { pipelines } from "@/db/schema/pipelines";
import { canvasMembers } from "@/db/schema/portals";
import { memberRoles, roleAllows } from "@/server/access/actor";
import { defineUseCase, idSchema } from "@/server/access/use-case";
import { promptsFor } from "@/server/agents/prompts/load";
import { audit } from "@/server/cabinets/audit";
import { loadPipeline, lockPipeline, type Pipeline } from "@/server/pipelines/load";
import { notFound, Refusal } from "@/server/refusal";
import { requirePro } from "./gate";
import { keepPrivate } from "./private-roles";

const accessSchema = z.object({
  closed: z.boolean(),
  /** Every member of the cabinet. Admins and owners open a closed canvas whether or not they are listed. */
  members: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      email: z.string(),
      role: z.enum(memberRoles),
      listed: z.boolean(),
    }),
  ),
  /** Every role that the canvas can use. A private one is read and used only there. */
  roles: z.array(z.object({ id: z.string(), name: z.string(), private: z.boolean() })),
});

export const getAccess = defineUseCase({
  summary: "Says whether a canvas is closed, which members it lists, and which roles are private to it.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: accessSchema,
  run: async (actor, { id }) => describeAccess(db(), await loadPipeline(db(), actor, id)),
});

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

async function describeAccess(executor: Executor, pipeline: Pipeline): Promise<z.infer<typeof accessSchema>> {
  const rows = await executor
    .select({
      id: users.id,
      name: users.name,
      email: users.email,
      role: members.role,
      listed: canvasMembers.userId,
    })
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .leftJoin(
      canvasMembers,
      and(eq(canvasMembers.pipelineId, pipeline.id), eq(canvasMembers.userId, users.id)),
    )
    .where(eq(members.cabinetId, pipeline.cabinetId))
    .orderBy(asc(users.name), asc(users.id));
  const roles = (await promptsFor(executor, pipeline)).filter(({ kind }) => kind === "role");
  return {
    closed: pipeline.closed,
    members: rows.map((row) => ({ ...row, listed: row.listed !== null })),
    roles: roles.map(({ id, name, pipelineId }) => ({ id, name, private: pipelineId !== null })),
  };
}
