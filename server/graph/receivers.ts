import { isObject } from "@/server/expressions/value";
import { START_TYPE, type PipelineDocument, type ReceiverEntry } from "@/server/graph/document";

/** The well-formed receivers of the document's Start. */
export function receiversOf(document: PipelineDocument): ReceiverEntry[] {
  const entries = document.nodes.find((node) => node.type === START_TYPE)?.config?.receivers;
  if (!Array.isArray(entries)) return [];

  return entries.filter(isObject).flatMap(({ id, kind, config }) => {
    if (typeof id !== "string" || typeof kind !== "string") return [];
    return [{ id, kind, config: isObject(config) ? config : undefined }];
  });
}
