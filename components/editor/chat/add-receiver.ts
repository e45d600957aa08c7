import { freeName } from "@/components/inspector/fields/free-name";
import { stringifyJson } from "@/server/expressions/json";
import { START_TYPE, type PipelineDocument } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";

/** The webhook that a new pipeline comes with. Beside a chat it would make `input.text` a key that only some runs have. */
export function hasOnlyUnusedWebhook(document: PipelineDocument): boolean {
  const [first, ...others] = receiversOf(document);
  const isUntouched =
    first?.kind === "webhook" && others.length === 0 && Object.keys(first.config ?? {}).length === 0;
  return isUntouched && !/input\.(body|headers|query|method)/.test(stringifyJson(document.nodes));
}

export function withChatReceiver(document: PipelineDocument, keepsOthers: boolean): PipelineDocument {
  const taken = receiversOf(document).map(({ id }) => id);
  const chat = { id: freeName("chat", taken), kind: "chat", config: {} };
  const nodes = document.nodes.map((node) => {
    if (node.type !== START_TYPE) return node;
    const others = keepsOthers ? [node.config?.receivers ?? []].flat() : [];
    return { ...node, config: { ...node.config, receivers: [...others, chat] } };
  });
  return { ...document, nodes };
}
