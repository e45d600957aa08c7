import { eq } from "drizzle-orm";
import { newId } from "@/db/id";
import { pipelines } from "@/db/schema/pipelines";
import { messages } from "@/db/schema/portals";
import { gathered } from "@/db/shareable";
import { StepFailure } from "@/server/nodes/failure";
import type { Sent, Stores } from "@/server/nodes/ports";
import type { StoresRequest } from "@/server/runtime/host";
import { completeWaitpoint } from "@/server/runtime/waitpoints";
import { failWithoutPro, PLAN_COLUMNS, type PlanRow } from "./gate";
import { post } from "./mailbox";
import { requireWithinLimit } from "./message";

const markAnswered = gathered<
  { cabinetId: string; id?: string; text: string },
  PlanRow & { sender: string | null; waitpointId: string | null }
>(
  "mark-answered",
  {
    id: ["text", ({ id }) => id],
    cabinet_id: ["text", ({ cabinetId }) => cabinetId],
    answer: ["text", ({ text }) => JSON.stringify(text)],
  },
  `, answered as (
     update messages set
       answer = coalesce(messages.answer, incoming.answer),
       status = case when status = 'delivered' then 'answered' else status end
     from incoming
     where messages.id = any($1) and messages.id = incoming.id and messages.cabinet_id = incoming.cabinet_id
       and kind <> 'answer'
     returning item, sender, waitpoint_id
   )
   select item, ${PLAN_COLUMNS}, sender, waitpoint_id as "waitpointId"
   from incoming join cabinets on cabinets.id = incoming.cabinet_id left join answered using (item)`,
);

/** Answers the message in scope: its asker at once, if that still waits, and otherwise through the sender's mailbox. */
export async function answerMessage(
  step: StoresRequest,
  { port, text }: Parameters<Stores["answerMessage"]>[0],
): Promise<Sent> {
  const { tx, run, owed } = step;
  requireWithinLimit(text);
  const inScope = run.options.messages ?? [];
  const message = inScope.findLast((each) => each.port === port) ?? inScope.at(-1);
  const found = await markAnswered(tx, { cabinetId: run.cabinetId, id: message?.id, text });
  failWithoutPro(found);

  // A test or a replay of the receiver has a text, and nobody who sent it.
  if (!message && run.receiver.kind === "portal") return { to: [] };
  if (!message) {
    throw new StepFailure(
      "no_message",
      'No message started this run, so there is nothing to reply to. Reply only where input.entry_kind is "portal".',
    );
  }
  if (found.sender === null) {
    throw new StepFailure(
      "no_message",
      "The message in scope is itself an answer, or has left the history. Use send to start a new exchange.",
    );
  }

  tx.afterCommit(() => owed.delete(message.id));
  const isHeard =
    (found.waitpointId !== null &&
      (await completeWaitpoint(tx, found.waitpointId, { outcome: "done", value: text }))) ||
    (await postAnswer(step, message.id, text));
  return { to: isHeard ? [found.sender] : [] };
}

async function postAnswer({ tx, run }: StoresRequest, messageId: string, text: string): Promise<boolean> {
  const { mirrorId, fromMirrorId, conversation } = messages;
  const [asked] = await tx
    .select({ mirrorId, fromMirrorId, conversation, sender: pipelines.name })
    .from(messages)
    .innerJoin(pipelines, eq(pipelines.id, run.pipelineId))
    .where(eq(messages.id, messageId));
  if (!asked) return false;
  return post(tx, {
    id: newId(),
    cabinetId: run.cabinetId,
    mirrorId: asked.fromMirrorId,
    kind: "answer",
    dataType: "text",
    fromMirrorId: asked.mirrorId,
    fromRunId: run.id,
    answers: messageId,
    sender: asked.sender,
    conversation: asked.conversation ?? undefined,
    text,
  });
}
