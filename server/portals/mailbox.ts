import { and, eq, inArray, ne, or, sql, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { messages, mirrors } from "@/db/schema/portals";
import type { DataType } from "@/server/graph/ports";
import { StepFailure } from "@/server/nodes/failure";
import type { PickedUp } from "@/server/nodes/ports";
import { completeWaitpoints } from "@/server/runtime/waitpoints";
import { insertMessage, laneOf, type Message, type NewMessage } from "./message";
import { inForce, type Mirror } from "./mirrors";

export const MAILBOX_SIZE = 10_000;

/** What one pick-up may hold, so that it fits a trace. The rest waits for the next. */
const MOST_BYTES_AT_ONCE = 8 * 2 ** 20;

export const isWaiting = sql`${messages.status} = 'waiting'`;

/** Every change to a mailbox is made under this lock, which keeps its order, its slot and its count exact. */
export async function lockMailbox(tx: Transaction, mirrorId: string): Promise<Mirror | undefined> {
  const [mirror] = await tx.select().from(mirrors).where(eq(mirrors.id, mirrorId)).for("no key update");
  return mirror;
}

export async function addToCount(tx: Transaction, mirror: Mirror, change: number): Promise<void> {
  if (change === 0) return;
  await tx
    .update(mirrors)
    .set({ waiting: sql`${mirrors.waiting} + ${change}` })
    .where(eq(mirrors.id, mirror.id));
}

/** Leaves a message in its mailbox. False if that was deleted with its pipeline. */
export async function post(tx: Transaction, message: NewMessage): Promise<boolean> {
  const mirror = await lockMailbox(tx, message.mirrorId);
  if (!mirror) return false;

  const port = inForce(mirror);
  const replaced = port.multiple ? 0 : await supersede(tx, message, port.name);
  if (mirror.waiting - replaced >= MAILBOX_SIZE) {
    throw new StepFailure(
      "mailbox_full",
      `The mailbox of "${port.name}" is full: 10,000 messages wait there. Run its pipeline to pick them up.`,
      { retryable: true },
    );
  }
  await insertMessage(tx, message);
  await addToCount(tx, mirror, 1 - replaced);
  return true;
}

/** Answers and the messages that routes bring have a slot each, so that neither pushes the other out. */
async function supersede(tx: Transaction, newer: NewMessage, port: string): Promise<number> {
  const replaced = await tx
    .update(messages)
    .set({ status: "superseded" })
    .where(
      and(
        eq(messages.mirrorId, newer.mirrorId),
        isWaiting,
        inArray(messages.kind, newer.kind === "answer" ? ["answer"] : ["send", "ask"]),
        eq(messages.lane, laneOf(newer.conversation)),
      ),
    )
    .returning({ waitpointId: messages.waitpointId });
  const message = `A newer message replaced this one at "${port}", which has multiple messages off.`;
  await failAsks(tx, replaced, { code: "superseded", message });
  return replaced.length;
}

/** Ends the wait of whoever still waits for an answer to one of these. */
export async function failAsks(
  tx: Transaction,
  unanswered: Pick<Message, "waitpointId">[],
  error: { code: string; message: string },
): Promise<void> {
  const ids = unanswered.flatMap(({ waitpointId }) => waitpointId ?? []);
  if (ids.length > 0) await completeWaitpoints(tx, ids, { outcome: "failed", ...error });
}

/** What a route brought. Text that came before the port was retyped must not be read as a prompt. */
export function routedFor(dataType: DataType): SQL | undefined {
  return and(
    inArray(messages.kind, ["send", "ask"]),
    dataType === "prompt" ? ne(messages.dataType, "text") : undefined,
  );
}

/**
 * What a run may pick up: all that routes brought, and only its own conversation's answers. An answer is text, so
 * at a prompt port a `receive` of prompts leaves the answers, and one of text leaves the prompts.
 */
export function meantFor(
  mirror: Mirror,
  dataType: DataType,
  conversation: string | undefined,
): SQL | undefined {
  if (dataType === "prompt") return routedFor(dataType);
  return and(
    or(routedFor(dataType), and(eq(messages.kind, "answer"), eq(messages.lane, laneOf(conversation)))),
    inForce(mirror).dataType === "prompt" ? eq(messages.dataType, "text") : undefined,
  );
}

/** The oldest of a locked mailbox's messages, oldest first. */
export async function oldestWaiting(
  tx: Transaction,
  mirror: Mirror,
  which: SQL | undefined,
  limit: number,
): Promise<Message[]> {
  if (mirror.waiting === 0) return [];
  const { id, position, text } = messages;
  const queue = tx
    .select({ id, bytes: sql<number>`sum(octet_length(${text})) over (order by ${position})`.as("bytes") })
    .from(messages)
    .where(and(eq(messages.mirrorId, mirror.id), isWaiting, which))
    .orderBy(position)
    .limit(limit)
    .as("queue");
  const fitting = tx
    .select({ id: queue.id })
    .from(queue)
    .where(sql`${queue.bytes} <= ${MOST_BYTES_AT_ONCE}`);
  return tx.select().from(messages).where(inArray(id, fitting)).orderBy(position);
}

export async function markDelivered(
  tx: Transaction,
  mirror: Mirror,
  taken: Message[],
  runId: string,
): Promise<void> {
  if (taken.length === 0) return;
  const ids = taken.map(({ id }) => id);
  await tx.update(messages).set({ status: "delivered", runId }).where(inArray(messages.id, ids));
  await addToCount(tx, mirror, -taken.length);
}

export function pickedUp({ id, text, sender, conversation }: Message): PickedUp {
  return conversation === null ? { id, text, from: sender } : { id, text, from: sender, conversation };
}
