import type { Executor } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { contracts } from "@/server/contracts";
import type { PipelineDocument } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import { validate } from "@/server/graph/validate";
import type { Pipeline } from "./load";
import { loadReferences } from "./references";

/** Validates a document of this pipeline, as it reads, against what its cabinet has now. */
export async function findProblems(
  executor: Executor,
  actor: Actor,
  pipeline: Pipeline,
  shown: PipelineDocument,
): Promise<Problem[]> {
  return validate(shown, contracts(), await loadReferences(executor, actor, pipeline));
}
