import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { isBlocking } from "@/server/graph/problem";
import type { Pipeline } from "@/server/pipelines/load";
import { findProblems } from "@/server/pipelines/problems";
import { draftContent, type Content } from "@/server/pipelines/version";
import { refusalFor } from "@/server/pipelines/write-draft";
import { checkChange, isAboutSecret, type Change } from "./change";

/** The draft with a change, or without, ready to be walked in memory. It stores nothing. */
export async function runnableContent(actor: Actor, pipeline: Pipeline, change: Change): Promise<Content> {
  const { lifted, proposed } = await checkChange(db(), pipeline, change);
  // A simulation opens no secret, so an empty one doesn't stop it.
  const problems = await findProblems(db(), actor, pipeline, proposed);
  const obstacles = problems.filter((problem) => !isAboutSecret(proposed, problem));
  if (obstacles.some(isBlocking)) throw refusalFor("It can't run yet.", "not_runnable", obstacles);
  return draftContent(db(), { ...pipeline, draft: lifted.document });
}
