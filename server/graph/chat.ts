import type { Value } from "@/server/expressions/value";
import { DEFAULT_OUTPUT, type PipelineDocument, type PipelineNode, type ReceiverEntry } from "./document";
import { receiversOf } from "./receivers";
import { treeOf } from "./tree";

/** The longest message that a visitor may send. */
export const MAX_CHAT_TEXT = 4000;

export const CUSTOMER_KINDS = ["chat", "telegram", "messenger"];

/** The field that a node sends to a chat's visitor, by the node's type. */
const SENT_FIELD = new Map([
  ["channel", "text"],
  ["respond", "body"],
]);

/** The receivers that take a customer's messages. */
export function customerReceivers(document: PipelineDocument): ReceiverEntry[] {
  return receiversOf(document).filter(({ kind }) => CUSTOMER_KINDS.includes(kind));
}

/**
 * The agents whose every word goes to the customer, as it is and with nothing in between. One with tools is not
 * among them: what it writes before a tool call isn't sent.
 */
export function spokenAgents(document: PipelineDocument): Set<string> {
  const tree = treeOf(document);
  const spoken = document.nodes.filter((node) => {
    if (node.type !== "agent" || [node.config?.tools ?? []].flat().length > 0) return false;
    const [first] = tree.children(node.id, DEFAULT_OUTPUT);
    return first !== undefined && sendsOnly(tree.node(first), node.config?.output);
  });
  return new Set(spoken.map(({ id }) => id));
}

function sendsOnly(node: PipelineNode | undefined, key: Value | undefined): boolean {
  const template = node?.config?.[SENT_FIELD.get(node.type) ?? ""];
  if (typeof template !== "string" || typeof key !== "string") return false;
  return template.replace(/\s/g, "") === `{{${key}}}`;
}
