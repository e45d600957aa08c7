import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { stringifyJson } from "@/server/expressions/json";
import { isObject } from "@/server/expressions/value";
import type { Message, Part, Question, ToolResult } from "@/server/nodes/agent/messages";
import { plainJson } from "../plain-json";

/** A question as the AI SDK's providers take it. */
export function callOptionsOf(question: Question): LanguageModelV3CallOptions {
  const tools = question.tools.map(({ name, description, parameters }) => ({
    type: "function" as const,
    name,
    description,
    inputSchema: plainJson(parameters),
  }));
  return {
    prompt: [{ role: "system", content: question.system }, ...question.messages.map(messageOf)],
    tools: tools.length > 0 ? tools : undefined,
    temperature: question.temperature,
    maxOutputTokens: question.maxTokens,
  };
}

function messageOf(message: Message): LanguageModelV3Message {
  if (message.role === "user")
    return { role: "user", content: [{ type: "text", text: message.text.toWellFormed() }] };
  if (message.role === "tool") return { role: "tool", content: message.results.map(resultOf) };
  return { role: "assistant", content: message.parts.map(partOf) };
}

function partOf(part: Part) {
  const providerOptions: SharedV3ProviderOptions | undefined =
    part.providerOptions && plainJson(part.providerOptions);
  if (part.type !== "tool-call") return { type: part.type, text: part.text, providerOptions };
  // Providers refuse arguments that aren't an object, even their own model's.
  const input = isObject(part.input) ? plainJson(part.input) : {};
  return { type: part.type, toolCallId: part.id, toolName: part.tool, input, providerOptions };
}

function resultOf({ id, tool, output, failed }: ToolResult) {
  const value = typeof output === "string" ? output.toWellFormed() : stringifyJson(output);
  const type = failed ? "error-text" : "text";
  return { type: "tool-result", toolCallId: id, toolName: tool, output: { type, value } } as const;
}
