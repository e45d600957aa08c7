import { freeName } from "@/components/inspector/fields/free-name";
import { START_TYPE, type PipelineDocument } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";

export function withChatReceiver(document: PipelineDocument): PipelineDocument {
  const id = freeName(
    "chat",
    receiversOf(document).map((receiver) => receiver.id),
  );
  const nodes = document.nodes.map((node) => {
    if (node.type !== START_TYPE) return node;
    const entries = [node.config?.receivers ?? []].flat();
    return { ...node, config: { ...node.config, receivers: [...entries, { id, kind: "chat", config: {} }] } };
  });
  return { ...document, nodes };
}
