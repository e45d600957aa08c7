import { prepared, type Transaction } from "@/db/client";
import { lookup } from "@/db/shareable";
import { outwardError } from "@/server/runtime/closed";
import type { Ending } from "@/server/runtime/host";
import type { RunRef } from "@/server/runtime/run";
import { failAsks } from "./mailbox";

const findUnanswered = lookup<{ waitpointId: string; name: string; closed: boolean }>(
  "find-unanswered",
  `select waitpoint_id as "waitpointId", name, closed
   from messages join mirrors on mirrors.id = mirror_id join pipelines on pipelines.id = pipeline_id
   where run_id = $1 and kind = 'ask' and status = 'delivered'`,
);

const markFailed = prepared("mark-messages-failed", "update messages set failed = true where run_id = $1");

/** A run that ends owes no more answers, so those who asked it hear that at once. */
export async function failUnanswered(tx: Transaction, run: RunRef, { status, error }: Ending): Promise<void> {
  if (status !== "succeeded") await markFailed(tx, [run.id]);
  const asks = await findUnanswered(tx, [run.id]);
  const [helper] = asks;
  if (!helper) return;

  if (error) {
    const { code, message } = outwardError(helper, error);
    return failAsks(tx, asks, { code, message: `"${helper.name}" didn't answer. ${message}` });
  }
  await failAsks(
    tx,
    asks,
    status === "cancelled"
      ? { code: "cancelled", message: `The run of "${helper.name}" was cancelled before it answered.` }
      : {
          code: "no_reply",
          message: `"${helper.name}" ended without replying. Give each of its paths a portal that replies.`,
        },
  );
}
