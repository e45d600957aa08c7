import { Refusal } from "@/server/foundations/refusal";
import type { ReceiverEntry } from "@/server/graph/document";
import type { Delivery, Receiver } from "@/server/receivers/context";
import { receiverTypes } from "@/server/receivers/registry";
import type { RunRequest } from "./run";
import { compileConfig } from "./walk/config";

/** One of Start's receivers, with its config applied. */
export function openReceiver({ kind, config = {} }: Omit<ReceiverEntry, "id">): Receiver {
  const type = receiverTypes.find(({ contract }) => contract.kind === kind);
  if (!type) throw new Refusal("invalid", `This edition has no "${kind}" receiver. Choose another on Start.`);
  const evaluated = compileConfig(type.contract.fields, config)({ input: {}, exchange: {}, now: 0 });
  // It was compiled from this type's own fields.
  return type.open(evaluated as never);
}

/** The part of a run's request that its delivery decides. */
export function requestOf(
  pipelineId: string,
  receiver: RunRequest["receiver"],
  { input, id, conversation, facts }: Delivery,
): Pick<RunRequest, "pipelineId" | "receiver" | "input" | "deliveryId" | "options"> {
  const unique = conversation && conversationName(pipelineId, receiver.id, conversation);
  const placed = facts && { ...facts, origin: { pipeline: pipelineId, receiver: receiver.id } };
  const options = unique || placed ? { conversation: unique, facts: placed } : undefined;
  return { pipelineId, receiver, input, deliveryId: id, options };
}

/** Senders name their conversations, and two of them may well pick the same name. */
export function conversationName(pipelineId: string, receiverId: string, sendersName: string): string {
  return `${pipelineId}/${receiverId}/${sendersName}`;
}
