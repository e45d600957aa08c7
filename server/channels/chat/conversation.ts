import { EventEmitter } from "node:events";
import { chatAnswers } from "@/db/schema/channels";
import { singleton } from "@/server/foundations/singleton";
import type { ReplyAddress } from "@/server/receivers/reply-address";
import type { StoresRequest } from "@/server/runtime/host";
import { conversationName } from "@/server/runtime/open-receiver";
import { laneOfConversation } from "@/server/runtime/store/insert";

/** One visitor's conversation with one chat receiver. */
export type Conversation = Omit<ReplyAddress<"chat">, "kind" | "message">;

export const STOPPING = Symbol.for("portico.chats-stopping");

/** Emits a conversation's lane when this process has committed an answer in it. */
export const chatEvents = singleton("chat-events", () => new EventEmitter().setMaxListeners(0));

export function laneOfChat({ pipeline, receiver, conversation }: Conversation): string {
  return laneOfConversation(conversationName(pipeline, receiver, conversation));
}

export async function answerInChat({ tx, run }: StoresRequest, address: ReplyAddress<"chat">, text: string) {
  const lane = laneOfChat(address);
  const { id: runId, cabinetId } = run;
  await tx
    .insert(chatAnswers)
    .values({ cabinetId, runId, lane, message: address.message, text, createdAt: new Date() });
  tx.afterCommit(() => chatEvents.emit(lane));
  return null;
}

/** At shutdown. Pages reconnect by themselves. */
export function stopFollowingChats(): void {
  chatEvents.emit(STOPPING);
}
