import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { failureOf } from "@/server/api/failure";
import type { ChatCall, Reply } from "@/server/receivers/context";
import type { Accepted } from "@/server/runtime/accept";
import { answersTo, serveMessages, throttleMessage } from "./chat";
import { deliver, readCall } from "./deliver";
import { cachedEndpoint, unknownEndpoint } from "./endpoint";
import { awaitIntake } from "./intake";
import { dropRest, readInbound } from "./read-inbound";
import { countRefused, refuseIfShutOut } from "./refused-calls";
import { Room } from "./room";
import { writeReply } from "./write-reply";

const SYNC_WAIT_MS = 30_000;

const hookPath = /^\/hooks\/([\w-]{1,128})(\/messages)?\/?(?:\?(.*))?$/;

/** Serves hooks here, and hands every other request on. */
export function withHooks(others: RequestListener): RequestListener {
  return (request, response) => (request.url?.startsWith("/hooks/") ? handleHook : others)(request, response);
}

/** Serves `/hooks/<token>`. It answers every request, and never rejects. */
async function handleHook(request: IncomingMessage, response: ServerResponse): Promise<void> {
  let run: Accepted | undefined;
  let room: Room | undefined;
  const [, token = "", messages, query = ""] = hookPath.exec(request.url ?? "") ?? [];
  try {
    refuseIfShutOut(token, request);
    if (!token) throw unknownEndpoint();
    if (messages) return await serveMessages(token, query, request, response);

    const { cabinet } = await cachedEndpoint(token);
    room = new Room(cabinet.id);
    const inbound = await readInbound(request, query, room);
    await awaitIntake(cabinet.id, inbound.body.length);
    const read = readCall(inbound);
    const { reception, runs } = await deliver(token, async (receiver, context) => {
      const reception = await read(receiver, context);
      if ("answer" in reception && typeof reception.answer === "object")
        throttleMessage(token, request, reception.answer);
      return reception;
    });
    [run] = runs;

    if ("reply" in reception) writeReply(response, reception.reply, run?.runId);
    else if (run) writeReply(response, await replyFor(token, reception.answer, run), run.runId);
  } catch (error) {
    if (!request.complete) void dropRest(request);
    const refusal = refuse(countRefused(token, request, error));
    if (!response.headersSent) writeReply(response, refusal, run?.runId);
  } finally {
    room?.leave();
  }
}

function replyFor(token: string, answer: "sync" | "async" | ChatCall, run: Accepted): Reply | Promise<Reply> {
  if (answer === "async") return acknowledge(run);
  return answer === "sync" ? answerOf(run) : answersTo(token, answer, run.runId, SYNC_WAIT_MS);
}

function acknowledge({ runId }: Accepted): Reply {
  return { status: 202, body: { run: runId } };
}

async function answerOf(run: Accepted): Promise<Reply> {
  const { status, answer } = await run.outcome(SYNC_WAIT_MS);
  if (answer) return answer;
  if (status === "succeeded") return { status: 204 };
  if (status !== "failed" && status !== "cancelled") return acknowledge(run);

  // The caller may be anyone, and a run's error names nodes, keys and hosts.
  const message = "The run ended before it answered. The pipeline's owner can see why in its trace.";
  return { status: 500, body: { error: { code: `run_${status}`, message }, run: run.runId } };
}

function refuse(error: unknown): Reply {
  const { status, code, message, headers } = failureOf(error, "a hook");
  return { status, headers, body: { error: { code, message } } };
}
