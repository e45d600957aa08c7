import { z } from "zod";
import type { Executor, Transaction } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { contracts } from "@/server/contracts";
import type { PipelineDocument } from "@/server/graph/document";
import { replacePrompts } from "@/server/graph/prompts";
import type { Pipeline } from "@/server/pipelines/load";
import { insertPrompt } from "./insert";
import { promptFields, promptsFor, promptsInDraft } from "./load";

const carriedSchema = z.object({ id: idSchema, ...promptFields });

/** The texts that go with a document into a new pipeline, under the ids that the document has for them. */
export const carriedPromptFields = {
  roles: z
    .array(carriedSchema.extend({ private: z.boolean().optional() }))
    .max(500)
    .optional(),
  missions: z.array(carriedSchema).max(500).optional(),
};
export type CarriedPrompts = z.infer<z.ZodObject<typeof carriedPromptFields>>;

/** The roles that a draft uses, and all of its pipeline's missions. */
export async function carriedPrompts(executor: Executor, pipeline: Pipeline): Promise<CarriedPrompts> {
  const roles = (await promptsInDraft(executor, pipeline))
    .filter(({ kind }) => kind === "role")
    .map((role) => ({ ...role, private: role.pipelineId !== null || undefined }));
  const missions = (await promptsFor(executor, pipeline)).filter(({ kind }) => kind === "mission");
  return { ...(roles.length > 0 && { roles }), ...(missions.length > 0 && { missions }) };
}

/** Gives a new pipeline its missions and roles, and points its document at them. An identical role is shared, and a private one stays private. */
export async function adoptPrompts(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  { roles = [], missions = [] }: CarriedPrompts,
  document: PipelineDocument,
): Promise<PipelineDocument> {
  const ids = new Map<string, string>();
  const shared = roles.length > 0 ? await promptsFor(tx, pipeline) : [];
  for (const role of roles) {
    const alike = shared.filter(({ name, text }) => name === role.name && text === role.text);
    const known = role.private ? undefined : (alike.find(({ id }) => id === role.id) ?? alike[0]);
    const pipelineId = role.private ? pipeline.id : null;
    ids.set(role.id, (known ?? (await insertPrompt(tx, actor, { ...role, kind: "role", pipelineId }))).id);
  }
  for (const mission of missions) {
    const { id } = await insertPrompt(tx, actor, { ...mission, kind: "mission", pipelineId: pipeline.id });
    ids.set(mission.id, id);
  }
  return replacePrompts(contracts(), document, ids);
}
