import type { ProviderName } from "@/server/graph/providers";
import { anthropic } from "./models/anthropic";
import { chatCompletions } from "./models/chat-completions";
import { google } from "./models/google";
import { Refused, type Asked, type Protocol, type Said } from "./models/protocol";
import { responses } from "./models/responses";
import { startRemote, type Remote, type RemoteReply } from "./remote";

export type { Asked };

/** An answer's text, tool calls, or a refusal with this status. */
export type Scripted =
  string | Partial<Said> | { status: number; message?: string; headers?: Record<string, string> };

export type Script = (asked: Asked) => Scripted | Promise<Scripted>;

interface Options {
  provider?: ProviderName;
  apiKey?: string;
  /** Awaited before each streamed piece of text, so that a test can hold an answer half-way. */
  beforePiece?(index: number): unknown;
}

export interface StandInModel extends Remote {
  /** Every call that it accepted, oldest first. */
  asked: Asked[];
  /** A body for `POST /models`. */
  connection: { name: string; provider: ProviderName; baseUrl: string; apiKey: string; model: string };
}

const protocols: Record<ProviderName, Protocol> = {
  openai: responses,
  anthropic,
  google,
  "openai-compatible": chatCompletions,
};

export const OFFERED_MODELS = ["stand-in-large", "stand-in-small"];

/** Gives these answers in order, and the last one from then on. */
export function inOrder(...answers: Scripted[]): Script {
  let next = 0;
  return () => answers[Math.min(next++, answers.length - 1)] ?? "";
}

/** A model provider on loopback. It speaks the provider's protocol, and says what the script says. */
export async function startModel(script: Script = () => "OK", options: Options = {}): Promise<StandInModel> {
  const { provider = "openai-compatible", apiKey = "sk-stand-in-5c1f09e7b2d84a36" } = options;
  const protocol = protocols[provider];
  const asked: Asked[] = [];
  const refuse = (status: number, message: string, headers = {}): RemoteReply => ({
    status,
    headers,
    body: protocol.error(status, message),
  });

  const remote = await startRemote(async (request, response) => {
    const key = protocol.keyOf(request) ?? "";
    // As the real ones do, it quotes both ends of a wrong key.
    if (key !== apiKey)
      return protocol.wrongKey(`Incorrect API key: ${key.slice(0, 8)}****${key.slice(-4)}.`);
    if (request.method === "GET" && /^\/v1\/models(\?|$)/.test(request.path))
      return { body: protocol.list(OFFERED_MODELS) };

    let question: Asked;
    try {
      question = completed(protocol.read(request), request.body);
    } catch (error) {
      if (error instanceof Refused) return refuse(error.status, error.message);
      throw error;
    }
    if (!OFFERED_MODELS.includes(question.model))
      return refuse(404, `The model ${question.model} does not exist.`);

    asked.push(question);
    const scripted = await script(question);
    if (typeof scripted !== "string" && "status" in scripted)
      return refuse(scripted.status, scripted.message ?? "Something went wrong.", scripted.headers);

    const said = { text: "", calls: [], ...(typeof scripted === "string" ? { text: scripted } : scripted) };
    const usage = { input: Math.ceil(request.text.length / 4), output: Math.ceil(said.text.length / 4) + 1 };
    if (!question.stream) return { body: protocol.whole(said, usage) };

    response.writeHead(200, { "content-type": "text/event-stream" });
    let index = 0;
    for (const event of protocol.events(said, usage)) {
      if (event.isPiece) await options.beforePiece?.(index++);
      const data = typeof event.data === "string" ? event.data : JSON.stringify(event.data);
      response.write(`${event.name ? `event: ${event.name}\n` : ""}data: ${data}\n\n`);
      if (event.isPiece && said.breaksOff) break;
    }
    response.end();
  });

  const connection = {
    name: "Stand-in",
    provider,
    baseUrl: `${remote.url}/v1`,
    apiKey,
    model: "stand-in-small",
  };
  return { ...remote, asked, connection };
}

function completed(read: ReturnType<Protocol["read"]>, body: Asked["body"]): Asked {
  const { messages } = read;
  if (messages.length === 0) throw new Refused("At least one message is required.");
  for (const { name } of read.tools)
    if (!/^[A-Za-z_][\w-]{0,63}$/.test(name)) throw new Refused(`"${name}" can't name a tool.`);

  const unanswered = new Set<string>();
  for (const message of messages) {
    if (message.role === "tool") {
      if (!unanswered.delete(message.callId ?? ""))
        throw new Refused("A tool's result follows no call to it.");
      continue;
    }
    if (unanswered.size > 0 && !message.calls?.length) throw new Refused("A tool call has no result.");
    for (const id of message.calls ?? []) unanswered.add(id);
  }
  if (unanswered.size > 0) throw new Refused("A tool call has no result.");

  const textsOf = (role: string) =>
    messages.filter((message) => message.role === role).map(({ text }) => text);
  const sinceUser = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const results = sinceUser.filter(({ role }) => role === "tool").map(({ text }) => text);
  return { ...read, body, input: textsOf("user").at(-1) ?? "", results };
}
