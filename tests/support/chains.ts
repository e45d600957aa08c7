import type { Json } from "./rest";

export function start(...receivers: object[]) {
  const given = receivers.length > 0 ? receivers : [webhook()];
  return { id: "start", type: "start", config: { receivers: given } };
}

/** It answers with the run's answer. */
export function webhook(config: object = {}, id = "hook") {
  return { id, kind: "webhook", config: { reply: "sync", ...config } };
}

export function respond(body: unknown, id = "answer") {
  return { id, type: "respond", config: { body } };
}

/** Each node leads to the next. */
export function chain(...nodes: { id: string; type: string; [more: string]: unknown }[]): Json {
  return { nodes, links: nodes.slice(1).map((node, index) => ({ from: nodes[index]?.id, to: node.id })) };
}
