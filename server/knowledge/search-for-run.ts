import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { knowledgeBases } from "@/db/schema/knowledge";
import { StepFailure } from "@/server/nodes/failure";
import type { FoundPassage } from "@/server/nodes/ports";
import { findPassages } from "./find";

/** A run can search only the bases of its own canvas. */
export async function searchForRun(
  { pipelineId }: { pipelineId: string },
  baseId: string,
  question: string,
  limit: number,
): Promise<FoundPassage[]> {
  const isOwn = and(eq(knowledgeBases.id, baseId), eq(knowledgeBases.pipelineId, pipelineId));
  if ((await db().$count(knowledgeBases, isOwn)) === 0) {
    throw new StepFailure(
      "missing_reference",
      "Its knowledge base has been deleted. Choose another in the agent's tools, and publish.",
    );
  }
  const { hits } = await findPassages(baseId, question, limit);
  return hits.map(({ file, heading, page, text }) => ({
    file,
    ...(heading !== "" && { heading }),
    ...(page !== null && { page }),
    text,
  }));
}
