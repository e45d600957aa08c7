import { START_TYPE, type PipelineDocument } from "@/server/graph/document";
import { newReceiver } from "@/server/graph/receivers";

export function withChatReceiver(document: PipelineDocument): PipelineDocument {
  const nodes = document.nodes.map((node) => {
    if (node.type !== START_TYPE) return node;
    const entries = [node.config?.receivers ?? []].flat();
    return { ...node, config: { ...node.config, receivers: [...entries, newReceiver("chat", entries)] } };
  });
  return { ...document, nodes };
}
