import { and, asc, eq } from "drizzle-orm";
import { z } from "zod";
import { db, type Executor } from "@/db/client";
import { members, users } from "@/db/schema/cabinets";
import { canvasMembers } from "@/db/schema/portals";
import { memberRoles } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { promptsFor } from "@/server/agents/prompts/load";
import { loadPipeline, type Pipeline } from "@/server/pipelines/load";

export const accessSchema = z.object({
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

export async function describeAccess(
  executor: Executor,
  pipeline: Pipeline,
): Promise<z.infer<typeof accessSchema>> {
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
