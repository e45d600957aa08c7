import type { Executor } from "@/db/client";
import { contracts } from "@/server/contracts";
import type { PipelineDocument } from "@/server/graph/document";
import { placeKey, type PipelineRef } from "./place";
import { mapSecretFields } from "./secret-fields";
import { savedPlaces } from "./store";

export interface Shown {
  document: PipelineDocument;
  savedSecrets: { node: string; field: string }[];
}

/** A stored draft or version as it reads: `{"saved": true}` in each field that has a secret today. */
export async function showSecrets(
  executor: Executor,
  pipeline: PipelineRef,
  stored: { document: PipelineDocument; revision: number },
): Promise<Shown> {
  const saved = await savedPlaces(executor, pipeline, stored.revision);
  const savedSecrets: Shown["savedSecrets"] = [];
  const document = mapSecretFields(contracts(), stored.document, ({ place, field }) => {
    if (!saved.has(placeKey(place))) return undefined;
    savedSecrets.push({ node: place.nodeId, field });
    return { saved: true };
  });
  return { document, savedSecrets };
}
