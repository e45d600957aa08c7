import type { Transaction } from "@/db/client";
import type { messages } from "@/db/schema/portals";
import { gathered, type Columns } from "@/db/shareable";
import { StepFailure } from "@/server/nodes/failure";
import type { PickedUp } from "@/server/nodes/ports";
import { inputOf } from "@/server/receivers/portal";
import type { ChildRequest } from "@/server/runtime/host";
import { digest } from "@/server/runtime/store/insert";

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

const columns: Columns<NewMessage & { runId?: string }> = {
  id: ["text", ({ id }) => id],
  cabinet_id: ["text", ({ cabinetId }) => cabinetId],
  mirror_id: ["text", ({ mirrorId }) => mirrorId],
  kind: ["text", ({ kind }) => kind],
  status: ["text", ({ runId }) => (runId ? "delivered" : "waiting")],
  data_type: ["text", ({ dataType }) => dataType],
  from_mirror_id: ["text", ({ fromMirrorId }) => fromMirrorId],
  from_run_id: ["text", ({ fromRunId }) => fromRunId],
  sender: ["text", ({ sender }) => sender],
  run_id: ["text", ({ runId }) => runId],
  waitpoint_id: ["text", ({ waitpointId }) => waitpointId],
  answers: ["text", ({ answers }) => answers],
  lane: ["text", ({ conversation }) => laneOf(conversation)],
  conversation: [
    "text",
    ({ conversation }) => (conversation === undefined ? null : JSON.stringify(conversation)),
  ],
  text: ["text", ({ text }) => JSON.stringify(text)],
};
const names = Object.keys(columns).join(", ");
const insert = gathered(
  "insert-messages",
  columns,
  `insert into messages (${names}) select ${names} from incoming order by item`,
);

/** With a run it is delivered already; without one it waits. */
export async function insertMessage(tx: Transaction, message: NewMessage, runId?: string): Promise<void> {
  await insert(tx, { ...message, runId });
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
