import { hash } from "node:crypto";
import { db, prepared } from "@/db/client";
import { parseJson, stringifyJson } from "@/server/expressions/json";
import type { Message } from "@/server/nodes/agent/messages";
import type { StoresRequest } from "@/server/runtime/host";
import type { Run } from "@/server/runtime/run";

/** In characters. Older turns are left out, whole, so that memory alone can't overflow a model's context. */
const LONGEST_RECALL = 120_000;

function threadOf({ pipelineId, options }: Run, nodeId: string): string {
  return hash("sha256", stringifyJson([pipelineId, nodeId, options.conversation ?? null]), "base64url");
}

const selectTurns = prepared<{ messages: string }>(
  "recall",
  `select messages from (
     select position, messages, sum(length(messages)) over (order by position desc) as size
     from memories where cabinet_id = $1 and thread = $2 order by position desc limit $3
   ) as newest where size <= ${LONGEST_RECALL} order by position`,
);

export async function recall(run: Run, nodeId: string, turns: number): Promise<Message[]> {
  const rows = await selectTurns(db(), [run.cabinetId, threadOf(run, nodeId), turns]);
  // Only `remember` writes the column.
  return rows.flatMap(({ messages }) => parseJson(messages) as Message[]);
}

/** The delete doesn't see the row that the same statement inserts, so it keeps one turn fewer. */
const insertTurn = prepared(
  "remember",
  `with forgotten as (
     delete from memories where position in (
       select position from memories where cabinet_id = $1 and thread = $2 order by position desc offset $5::int - 1)
   )
   insert into memories (cabinet_id, thread, run_id, messages) values ($1, $2, $3, $4)`,
);

export async function remember(
  { tx, run, nodeId }: StoresRequest,
  turn: Message[],
  turns: number,
): Promise<void> {
  await insertTurn(tx, [run.cabinetId, threadOf(run, nodeId), run.id, stringifyJson(fitted(turn)), turns]);
}

/** A turn that its tool calls have made too long is kept as its message and its answer. */
function fitted(turn: Message[]): Message[] {
  if (stringifyJson(turn).length <= LONGEST_RECALL / 2) return turn;
  return turn.filter((_, index) => index === 0 || index === turn.length - 1);
}
