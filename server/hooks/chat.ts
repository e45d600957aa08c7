import type { IncomingMessage, ServerResponse } from "node:http";
import { throttle } from "@/server/access/throttle";
import { clientOf } from "@/server/access/visitor";
import type { Conversation } from "@/server/channels/chat/conversation";
import { findChat } from "@/server/channels/chat/find";
import { followChat } from "@/server/channels/chat/follow";
import { readChat, type Transcript } from "@/server/channels/chat/transcript";
import { stringifyJson } from "@/server/expressions/json";
import { Refusal } from "@/server/foundations/refusal";
import { conversationOfKey } from "@/server/receivers/chat";
import type { ChatCall, Reply } from "@/server/receivers/context";
import { hasEnded } from "@/server/runtime/run";
import { unknownEndpoint } from "./endpoint";
import { writeReply } from "./write-reply";

/** A message may cost the cabinet a model call, and anyone can send one. */
const RATES = {
  conversation: { burst: 15, perSecond: 1 / 3 },
  client: { burst: 60, perSecond: 1 },
  reading: { burst: 200, perSecond: 10 },
};

/** A page reconnects by itself, so a forgotten connection needn't be kept for ever. */
const LONGEST_STREAM_MS = 5 * 60_000;

function clientAt(token: string, request: IncomingMessage): string {
  return `${token} ${clientOf(request.socket.remoteAddress, request.headers["x-forwarded-for"])}`;
}

export function throttleMessage(token: string, request: IncomingMessage, call: ChatCall): void {
  throttle("messages in this conversation", `${token} ${call.conversation}`, RATES.conversation);
  throttle("messages from this address", clientAt(token, request), RATES.client);
}

async function conversationAt(token: string, conversation: string): Promise<Conversation> {
  const chat = await findChat(token);
  if (!chat) throw unknownEndpoint();
  return { pipeline: chat.pipeline, receiver: chat.receiver, conversation };
}

/** The reply to a message that was accepted: its answers, once its run has ended or has begun a long wait. */
export async function answersTo(token: string, call: ChatCall, run: string, waitMs: number): Promise<Reply> {
  const accepted = { run, conversation: call.key, id: call.message };
  if (!call.wait) return { status: 202, body: accepted };

  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), waitMs);
  let messages: Transcript["messages"] = [];
  const status = () => {
    const own = messages.find(({ id }) => id === call.message);
    return own?.from === "visitor" ? own.status : "queued";
  };
  await followChat(await conversationAt(token, call.conversation), {
    signal: done.signal,
    onTranscript(transcript) {
      ({ messages } = transcript);
      if (!transcript.typing || hasEnded(status())) done.abort();
    },
  }).finally(() => clearTimeout(timer));

  const answers = messages.filter((message) => message.from === "agent" && message.to === call.message);
  const body = { ...accepted, status: status(), answers: answers.map(({ text }) => text) };
  if (body.status === "failed" || body.status === "cancelled") return { status: 500, body };
  return { status: body.status === "succeeded" ? 200 : 202, body };
}

/** Serves `/hooks/<token>/messages`: a conversation as JSON, or as server-sent events that follow it. */
export async function serveMessages(
  token: string,
  query: string,
  request: IncomingMessage,
  response: ServerResponse,
) {
  if (request.method !== "GET") throw new Refusal("not_allowed", "Use GET to read a conversation.");
  throttle("reads from this address", clientAt("", request), RATES.reading);
  const closed = new AbortController();
  response.on("close", () => closed.abort());
  const conversation = await conversationAt(
    token,
    conversationOfKey(new URLSearchParams(query).get("conversation")),
  );

  if (!request.headers.accept?.includes("text/event-stream")) {
    return writeReply(response, { status: 200, body: (await readChat(conversation)).transcript });
  }

  response.writeHead(200, {
    "content-type": "text/event-stream; charset=utf-8",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  });
  const timer = setTimeout(() => closed.abort(), LONGEST_STREAM_MS);
  await stream(conversation, response, closed.signal).finally(() => {
    clearTimeout(timer);
    response.end();
  });
}

function stream(conversation: Conversation, response: ServerResponse, signal: AbortSignal): Promise<void> {
  let sent = "";
  response.write("retry: 1000\n\n");
  return followChat(conversation, {
    signal,
    onTranscript(transcript) {
      const data = stringifyJson(transcript);
      // A comment keeps proxies from closing a quiet connection.
      response.write(data === sent ? ":\n\n" : `event: transcript\ndata: ${data}\n\n`);
      sent = data;
    },
    onWriting(text) {
      // Each holds all the text so far, so a slow reader can do without some.
      if (!response.writableNeedDrain) response.write(`event: writing\ndata: ${stringifyJson(text)}\n\n`);
    },
  });
}
