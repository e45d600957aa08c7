import { prepared, type Transaction } from "@/db/client";
import type { messages } from "@/db/schema/portals";
import { StepFailure } from "@/server/nodes/failure";
import type { PickedUp } from "@/server/nodes/ports";
import { inputOf } from "@/server/receivers/portal";
import type { ChildRequest } from "@/server/runtime/host";
import { digest } from "@/server/runtime/insert";

const MOST_BYTES = 256 * 1024;

export type Message = typeof messages.$inferSelect;

export type NewMessage = Pick<
  Message,
  "id" | "cabinetId" | "mirrorId" | "kind" | "dataType" | "fromMirrorId" | "fromRunId" | "sender" | "text"
> & { conversation?: string; waitpointId?: string; answers?: string };

export function requireWithinLimit(text: string): void {
  const bytes = Buffer.byteLength(text);
  if (bytes <= MOST_BYTES) return;
  throw new StepFailure(
    "message_too_large",
    `The message is ${Math.ceil(bytes / 1024)} KB, and a portal takes at most 256 KB. Shorten it, or send it in parts.`,
  );
}

export function laneOf(conversation: string | undefined): string {
  return conversation === undefined ? "" : digest(conversation);
}

const insert = prepared(
  "insert-message",
  `insert into messages (
     id, cabinet_id, mirror_id, kind, status, data_type, from_mirror_id, from_run_id, sender,
     run_id, waitpoint_id, answers, lane, conversation, text
   ) values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`,
);

/** With a run it is delivered already; without one it waits. */
export async function insertMessage(tx: Transaction, message: NewMessage, runId?: string): Promise<void> {
  const { conversation } = message;
  await insert(tx, [
    message.id,
    message.cabinetId,
    message.mirrorId,
    message.kind,
    runId ? "delivered" : "waiting",
    message.dataType,
    message.fromMirrorId,
    message.fromRunId,
    message.sender,
    runId,
    message.waitpointId,
    message.answers,
    laneOf(conversation),
    conversation === undefined ? null : JSON.stringify(conversation),
    JSON.stringify(message.text),
  ]);
}

/** A published portal receiver. */
export interface Door {
  pipelineId: string;
  versionId: string;
  receiverId: string;
  port: string;
}

/** The run that a message starts. It is in the message's conversation, and its `reply` answers that message. */
export function runFor(door: Door, message: PickedUp): ChildRequest {
  return {
    pipelineId: door.pipelineId,
    versionId: door.versionId,
    receiver: { id: door.receiverId, kind: "portal" },
    input: inputOf(message),
    options: { conversation: message.conversation, messages: [{ id: message.id, port: door.port }] },
  };
}
