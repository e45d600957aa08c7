import { and, eq, getTableColumns, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Executor } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { changeRequests } from "@/db/schema/proposals";
import type { Actor } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { notFound } from "@/server/foundations/refusal";
import { opensFor } from "@/server/pipelines/load";

/** The longest that a model may take over one turn. */
export const TURN_SECONDS = 120;

/** A request that hasn't moved for this long was in a process that has ended. */
const SILENCE_MS = (TURN_SECONDS + 30) * 1000;

const stepSchema = z.object({
  title: z.string(),
  refusal: z.string().optional().describe("What the model was told to mend."),
});

export const changeRequestSchema = z.object({
  id: z.string(),
  text: z.string(),
  status: z
    .enum(["working", "proposed", "answered", "failed", "stopped"])
    .describe("`answered`: the model made no proposal, and `message` is what it said."),
  steps: z.array(stepSchema),
  proposalId: z.string().nullable(),
  message: z.string().nullable(),
  createdAt: timeSchema,
});

export type RequestStep = z.infer<typeof stepSchema>;
export type RequestStatus = z.infer<typeof changeRequestSchema>["status"];
export type ChangeRequest = typeof changeRequests.$inferSelect;

/** The actor's own, in the pipelines that they may open. */
export function selectRequests(executor: Executor, actor: Actor, where: SQL | undefined) {
  const own = and(eq(changeRequests.cabinetId, actor.cabinetId), eq(changeRequests.userId, actor.userId));
  return executor
    .select(getTableColumns(changeRequests))
    .from(changeRequests)
    .innerJoin(pipelines, eq(pipelines.id, changeRequests.pipelineId))
    .where(and(own, opensFor(actor), where));
}

export async function loadRequest(executor: Executor, actor: Actor, id: string): Promise<ChangeRequest> {
  const [request] = await selectRequests(executor, actor, eq(changeRequests.id, id));
  if (!request) throw notFound("change request");
  return request;
}

export function describeRequest(request: ChangeRequest): ChangeRequest {
  if (request.status !== "working" || Date.now() - request.updatedAt.getTime() < SILENCE_MS) return request;
  return {
    ...request,
    status: "failed",
    message: "Portico was restarted while the model worked. Ask again.",
  };
}

/** Whether it was still working. One that has ended, or was stopped, stays as it is. */
export async function advanceRequest(
  executor: Executor,
  id: string,
  changes: Partial<Pick<ChangeRequest, "status" | "steps" | "proposalId" | "message">>,
): Promise<boolean> {
  const updated = await executor
    .update(changeRequests)
    .set({ ...changes, updatedAt: new Date() })
    .where(and(eq(changeRequests.id, id), eq(changeRequests.status, "working")))
    .returning({ id: changeRequests.id });
  return updated.length > 0;
}
