import { freeName } from "@/components/inspector/fields/free-name";
import { stringifyJson } from "@/server/expressions/json";
import type { ReceiverContract } from "@/server/graph/contract";
import { START_TYPE, type PipelineDocument } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";

/** The webhook that a new pipeline comes with. Beside a chat it would make `input.text` a key that only some runs have. */
export function hasOnlyUnusedWebhook(document: PipelineDocument): boolean {
  const [first, ...others] = receiversOf(document);
  const isUntouched =
    first?.kind === "webhook" && others.length === 0 && Object.keys(first.config ?? {}).length === 0;
  return isUntouched && !/input\.(body|headers|query|method)/.test(stringifyJson(document.nodes));
}

/** A receiver can't be saved without its required texts, so those start as their examples. */
export function withReceiver(
  document: PipelineDocument,
  { kind, fields }: Pick<ReceiverContract, "kind" | "fields">,
  keepsOthers: boolean,
): PipelineDocument {
  const taken = receiversOf(document).map(({ id }) => id);
  const examples = Object.entries(fields).flatMap(([name, field]) =>
    field.kind === "text" && field.required && field.placeholder ? [[name, field.placeholder]] : [],
  );
  const receiver = { id: freeName(kind, taken), kind, config: Object.fromEntries(examples) };
  const nodes = document.nodes.map((node) => {
    if (node.type !== START_TYPE) return node;
    const others = keepsOthers ? [node.config?.receivers ?? []].flat() : [];
    return { ...node, config: { ...node.config, receivers: [...others, receiver] } };
  });
  return { ...document, nodes };
}
