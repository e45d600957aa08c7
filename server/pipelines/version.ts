import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Executor } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { idSchema, timeSchema } from "@/server/access/schemas";
import { promptsInDraft } from "@/server/agents/prompts/load";
import { contracts } from "@/server/contracts";
import { notFound } from "@/server/foundations/refusal";
import { diffDocuments, isEmptyDiff, type Diff } from "@/server/graph/diff";
import { freeze, withPromptTexts } from "@/server/graph/prompts";
import type { Pipeline } from "./load";

export type Version = typeof versions.$inferSelect;

/** What a version runs. */
export type Content = Pick<Version, "document" | "revision" | "frozen">;

/** The draft as a version would hold it now, with whatever its references freeze. */
export async function draftContent(executor: Executor, pipeline: Pipeline): Promise<Content> {
  const frozen = freeze(await promptsInDraft(executor, pipeline));
  return { document: pipeline.draft, revision: pipeline.revision, frozen };
}

/** A role or a mission whose text has changed is a change in each node that names it. */
export function diffContents(from: Omit<Content, "revision">, to: Omit<Content, "revision">): Diff {
  return diffDocuments(withPromptTexts(contracts(), from), withPromptTexts(contracts(), to));
}

/** Whether publishing the draft would change what runs. */
export async function differsFromDraft(
  executor: Executor,
  pipeline: Pipeline,
  published: Content | undefined,
): Promise<boolean> {
  return (
    published !== undefined && !isEmptyDiff(diffContents(published, await draftContent(executor, pipeline)))
  );
}

export const versionFields = { id: idSchema, version: z.number().int() };

export const messageSchema = z
  .string("Say in a few words what changed.")
  .trim()
  .min(1, "Say in a few words what changed.")
  .max(2000)
  .regex(/^[^\0]*$/, "Remove the NUL character.");

export const versionSummarySchema = z.object({
  version: z.number(),
  message: z.string(),
  author: z.string(),
  createdAt: timeSchema,
  /** The version that this one republishes. */
  source: z.number().nullable(),
  live: z.boolean(),
});

type Summarised = Pick<Version, "id" | "number" | "message" | "author" | "createdAt" | "source">;

export function summariseVersion(pipeline: Pipeline, row: Summarised): z.input<typeof versionSummarySchema> {
  const { message, author, source, createdAt } = row;
  return {
    version: row.number ?? 0,
    message,
    author,
    source,
    createdAt,
    live: row.id === pipeline.publishedId,
  };
}

export function versionsOf(pipeline: Pipeline) {
  return and(eq(versions.cabinetId, pipeline.cabinetId), eq(versions.pipelineId, pipeline.id));
}

export async function findVersion(executor: Executor, pipeline: Pipeline, number: number): Promise<Version> {
  const [version] = await executor
    .select()
    .from(versions)
    .where(and(versionsOf(pipeline), sql`${versions.number} = ${number}::bigint`));
  if (!version) throw notFound("version");
  return version;
}

export async function publishedVersion(executor: Executor, pipeline: Pipeline): Promise<Version | undefined> {
  if (!pipeline.publishedId) return undefined;
  const [version] = await executor
    .select()
    .from(versions)
    .where(and(versionsOf(pipeline), eq(versions.id, pipeline.publishedId)));
  return version;
}

/** The number of the published version, or 0. The newest version is always the published one. */
export async function latestNumber(executor: Executor, pipeline: Pipeline): Promise<number> {
  const [row] = await executor
    .select({ number: sql<number | null>`max(${versions.number})` })
    .from(versions)
    .where(versionsOf(pipeline));
  return row?.number ?? 0;
}
