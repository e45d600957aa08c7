import { and, desc, eq, sql } from "drizzle-orm";
import { db } from "@/db/client";
import { chatAnswers } from "@/db/schema/channels";
import { runs } from "@/db/schema/runs";
import { replyAddressOf } from "@/server/receivers/reply-address";
import type { RunStatus } from "@/server/runtime/run";
import { laneOfChat, type Conversation } from "./conversation";

const LATEST = 100;

/** All that a visitor may know of their conversation. */
export type Transcript = { messages: ChatMessage[]; typing: boolean };

export type ChatMessage = { id: string; text: string; time: string } & (
  | { from: "visitor"; status: RunStatus }
  /** `to` is the visitor's message that it answers. */
  | { from: "agent"; to: string }
);

export interface ChatState {
  transcript: Transcript;
  /** The oldest run that is at work. */
  working?: { id: string; versionId: string };
}

/** A wait for a person or a timer may take days. One for another pipeline is usually part of the answer. */
const isWorking = sql<boolean>`${runs.status} in ('queued', 'running') or (
  ${runs.status} = 'waiting' and ${runs.createdAt} > now() - interval '1 minute' and exists (
    select from waitpoints
    where waitpoints.run_id = runs.id and waitpoints.status = 'open' and kind not in ('approval', 'timer')))`;

export async function readChat(conversation: Conversation): Promise<ChatState> {
  const lane = laneOfChat(conversation);
  // Runs are read first, so one that has ended has all its answers.
  const { id, versionId, status, trigger, input, options, createdAt } = runs;
  const asked = await db()
    .select({ id, versionId, status, trigger, input, options, createdAt, isWorking })
    .from(runs)
    .where(and(eq(runs.pipelineId, conversation.pipeline), eq(runs.lane, lane), sql`receiver_kind = 'chat'`))
    .orderBy(desc(runs.position))
    .limit(LATEST);
  const answered = await db()
    .select()
    .from(chatAnswers)
    .where(eq(chatAnswers.lane, lane))
    .orderBy(desc(chatAnswers.id))
    .limit(LATEST);

  const questions = asked.toReversed().flatMap((run): ChatMessage[] => {
    const address = replyAddressOf(run.options?.facts);
    // A replay answers again, but the visitor didn't ask again.
    if (run.trigger !== "receiver" || address?.kind !== "chat") return [];
    const time = run.createdAt.toISOString();
    return [{ id: address.message, from: "visitor", text: String(run.input.text), time, status: run.status }];
  });
  const answers = answered.toReversed().map(({ id, message, text, createdAt }): ChatMessage => {
    return { id, from: "agent", text, time: createdAt.toISOString(), to: message };
  });

  const messages = [...questions, ...answers].sort((a, b) => a.time.localeCompare(b.time)).slice(-LATEST);
  const working = asked.findLast((run) => run.isWorking);
  return { transcript: { messages, typing: working !== undefined }, working };
}
