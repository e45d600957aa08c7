import type { Value, ValueObject } from "@/server/expressions/value";
import type { SecretRef } from "@/server/graph/config";
import type { DataType } from "@/server/graph/ports";
import type { ReplyAddress } from "@/server/receivers/reply-address";
import type { Message, Question, Reply, ToolSpec } from "./agent/messages";

/**
 * The outside world, for one attempt at an effect. A node can reach it nowhere else, which is why a
 * simulation can't. `server/wiring.ts` builds it.
 */
export interface World {
  /** The same for every attempt at this effect, also after a crash. */
  idempotencyKey: string;
  /** Aborts at the node's timeout, and when the run ends. */
  signal: AbortSignal;
  /** Has this text scrubbed from the effect's result and error. Opened secrets already are. */
  conceal(secret: string): void;
  /** One HTTP call to a public address, read whole. Any status is an answer; the rest is a StepFailure. */
  request(request: HttpRequest): Promise<HttpResponse>;
  /** The same guard for libraries that take a `fetch`. Its body streams. */
  fetch: typeof fetch;
  /** `boundTo` is the origin or the reference that it goes to. Undefined when none is saved for there. */
  secret(ref: SecretRef, boundTo?: string): Promise<string | undefined>;
  credential(id: string): Promise<Credential | undefined>;
  /** One message to a customer, short enough for the channel. */
  sendText(address: ReplyAddress<"telegram" | "messenger">, text: string): Promise<null>;
  /** One call to one of the cabinet's models. With `onText` it streams. */
  askModel(question: Question, onText?: (text: string) => void): Promise<Reply>;
  /** Shows more of an answer to whoever is watching the run. Nothing is stored, and no secret passes. */
  progress(text: string): void;
  /** This node's last turns in the run's conversation, oldest first. */
  recall(turns: number): Promise<Message[]>;
  mcpServer(address: Pick<HttpRequest, "url" | "headers">): McpServer;
  /** The best passages of one of this canvas's knowledge bases, best first. */
  searchKnowledge(baseId: string, question: string, limit: number): Promise<FoundPassage[]>;
  /** The run's version, redacted. */
  readPipeline(): Promise<Value>;
}

export type FoundPassage = { file: string; heading?: string; page?: number; text: string };

export interface McpServer {
  listTools(): Promise<ToolSpec[]>;
  /** A tool that reports an error throws it as a StepFailure. */
  callTool(name: string, input: ValueObject): Promise<Value>;
}

export interface HttpRequest {
  url: URL;
  method: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** Decompressed. */
  body: Buffer;
}

/** It may be sent only to its origin. The secret of a `url` is the whole URL. */
export type Credential = { name: string; origin: string; secret: string } & (
  | { kind: "bearer" | "url" }
  | { kind: "basic"; username: string }
  | { kind: "header" | "query"; parameter: string }
);

/** Our own data, inside the transaction that writes the step's journal entry. */
export interface Stores {
  /** Adds a message to a public chat's conversation. */
  answerInChat(address: ReplyAddress<"chat">, text: string): Promise<null>;
  /** Adds a turn to this node's memory of the run's conversation, and forgets all but the last `turns`. */
  remember(turn: Message[], turns: number): Promise<void>;
  /** Starts a run of another pipeline at its sub-pipeline receiver, and gives its id. */
  callPipeline(call: {
    pipelineId: string;
    payload: Value;
    secret: SecretRef;
    waitpointId?: string;
  }): Promise<string>;
  /** Sends along every route of the port. With a waitpoint it is a question, whose answer completes that. */
  sendMessage(message: Outgoing & { waitpointId?: string }): Promise<Sent>;
  takeMessages(port: Omit<Outgoing, "text">): Promise<PickedUp[]>;
  /** Answers the message that the run or the turn handles. */
  answerMessage(answer: Omit<Outgoing, "dataType">): Promise<Sent>;
}

export interface Outgoing {
  port: string;
  dataType: DataType;
  text: string;
}

/** The names of the pipelines that it went to. */
export type Sent = { to: string[] };

export type PickedUp = { id: string; text: string; from: string; conversation?: string };
