import type { Value, ValueObject } from "@/server/expressions/value";

/** What a provider wants back with a part, such as the signature of a thought. */
type Kept = { providerOptions?: Record<string, ValueObject> };

export type TextPart = { type: "text" | "reasoning"; text: string } & Kept;
export type ToolCall = { type: "tool-call"; id: string; tool: string; input: Value } & Kept;
export type Part = TextPart | ToolCall;

export type ToolResult = { id: string; tool: string; output: Value; failed?: true };

/** A conversation as the journal and memory keep it, whatever the provider. */
export type Message =
  | { role: "user"; text: string }
  | { role: "assistant"; parts: Part[] }
  | { role: "tool"; results: ToolResult[] };

export type ToolSpec = { name: string; description: string; parameters: ValueObject };

export type Question = {
  /** The id of one of the cabinet's models. */
  model: string;
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  /** A JSON Schema that the answer has to fit, for the providers that can hold a model to one. */
  shape?: ValueObject;
  temperature?: number;
  maxTokens?: number;
};

export type Usage = { inputTokens: number; outputTokens: number };

export type Reply = {
  /** The provider's name for the model that answered. */
  model: string;
  parts: Part[];
  finish: "stop" | "length" | "content-filter" | "tool-calls" | "error" | "other";
  usage: Usage;
};

export function textOf(parts: Part[]): string {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}

export function toolCallsOf(parts: Part[]): ToolCall[] {
  return parts.filter((part) => part.type === "tool-call");
}
