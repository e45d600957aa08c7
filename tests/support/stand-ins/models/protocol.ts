import { randomUUID } from "node:crypto";
import type { Json } from "@/tests/support/rest";
import type { RemoteReply, RemoteRequest } from "../remote";

export interface AskedMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  /** The ids of an assistant's tool calls. */
  calls?: string[];
  /** The call that a tool's result answers. */
  callId?: string;
}

/** A call to a model, the same whatever the protocol. */
export interface Asked {
  model: string;
  system: string;
  messages: AskedMessage[];
  tools: { name: string; description: string; parameters: Json }[];
  stream: boolean;
  /** The last user message. */
  input: string;
  /** The results of the tools that were called since then. */
  results: string[];
  /** As it came over the wire. */
  body: Json;
}

export interface Said {
  text: string;
  /** An input that is text is sent as it is. */
  calls: { name: string; input: Json }[];
  /** It reached the limit of tokens. */
  cutOff?: boolean;
  /** Its stream ends after the first piece. */
  breaksOff?: boolean;
}

export interface Usage {
  input: number;
  output: number;
}

export interface StreamEvent {
  name?: string;
  data: Json;
  isPiece?: boolean;
}

export interface Protocol {
  keyOf(request: RemoteRequest): string | undefined;
  wrongKey(message: string): RemoteReply;
  error(status: number, message: string): Json;
  list(models: string[]): Json;
  /** It throws Refused for whatever the real provider refuses. */
  read(request: RemoteRequest): Omit<Asked, "input" | "results" | "body">;
  whole(said: Said, usage: Usage): Json;
  events(said: Said, usage: Usage): StreamEvent[];
}

export class Refused extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function demand(condition: unknown, message: string, status?: number): void {
  if (!condition) throw new Refused(message, status);
}

export function piecesOf(text: string): string[] {
  return text.match(/[^]{1,12}/gu) ?? [];
}

/** The text of a content that is a string or a list of parts. */
export function textIn(content: Json): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

export function argumentsOf({ input }: Said["calls"][number]): string {
  return typeof input === "string" ? input : JSON.stringify(input);
}

export function newCallId(prefix: string): string {
  return `${prefix}_${randomUUID().slice(0, 8)}`;
}

function openAiError(status: number, message: string) {
  return {
    error: {
      message,
      type: status < 500 ? "invalid_request_error" : "server_error",
      param: null,
      code: null,
    },
  };
}

/** What OpenAI's two protocols share. */
export const openAiAccess: Pick<Protocol, "keyOf" | "wrongKey" | "error" | "list"> = {
  keyOf: ({ headers }) => headers.authorization?.replace(/^Bearer /, ""),
  wrongKey: (message) => ({ status: 401, body: openAiError(401, message) }),
  error: openAiError,
  list: (models) => ({ object: "list", data: models.map((id) => ({ id, object: "model" })) }),
};
