import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { StepFailure } from "@/server/nodes/failure";
import type { World } from "@/server/nodes/ports";
import type { ReplyAddress } from "@/server/receivers/reply-address";
import type { Run } from "@/server/runtime/run";
import { loadProgram } from "@/server/runtime/walk/program";
import { openSecret } from "@/server/secrets/open";
import { sendToMessenger } from "./messenger";
import { callTelegram } from "./telegram/api";

type Sender = Pick<Run, "cabinetId" | "pipelineId" | "versionId">;

/** Sends one message with the secrets of the receiver that the customer wrote to. */
export async function sendText(
  run: Sender,
  world: Pick<World, "signal" | "conceal">,
  address: ReplyAddress<"telegram" | "messenger">,
  text: string,
): Promise<null> {
  const version = await versionWithReceiver(run, address.pipeline);
  const nodeId = version && (await loadProgram(version)).start.node.id;

  async function secret(field: string, label: string): Promise<string> {
    const path = `receivers/${address.receiver}/${field}`;
    // A token is often pasted with a space or a line break after it.
    const opened = version && nodeId && (await openSecret({ ...version, nodeId, path }))?.trim();
    if (!opened) {
      throw new StepFailure(
        "missing_secret",
        `The receiver that the customer wrote to no longer has its ${label}. Type it on Start, and resume the run.`,
      );
    }
    world.conceal(opened);
    return opened;
  }

  if (address.kind === "telegram") {
    // With no parse_mode, `_`, `*` and `<` are just text.
    const fields = {
      chat_id: address.chat,
      message_thread_id: address.topic,
      direct_messages_topic_id: address.directTopic,
      text,
    };
    await callTelegram(await secret("bot_token", "bot token"), "sendMessage", fields, world.signal);
  } else {
    const accessToken = await secret("page_access_token", "page access token");
    const appSecret = await secret("app_secret", "app secret");
    await sendToMessenger({ accessToken, appSecret }, { recipient: address.recipient, text }, world);
  }
  return null;
}

/** A sub-pipeline answers through the receiver of the pipeline that the conversation began in. */
async function versionWithReceiver(run: Sender, pipelineId: string): Promise<Sender | undefined> {
  if (pipelineId === run.pipelineId) return run;
  const { cabinetId } = run;
  const [pipeline] = await db()
    .select({ versionId: pipelines.publishedId })
    .from(pipelines)
    .where(and(eq(pipelines.cabinetId, cabinetId), eq(pipelines.id, pipelineId)));
  return pipeline?.versionId ? { cabinetId, pipelineId, versionId: pipeline.versionId } : undefined;
}
