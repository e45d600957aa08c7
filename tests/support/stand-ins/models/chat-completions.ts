import type { Json } from "@/tests/support/rest";
import {
  argumentsOf,
  demand,
  newCallId,
  openAiAccess,
  piecesOf,
  textIn,
  type Protocol,
  type Said,
  type Usage,
} from "./protocol";

function callsOf({ calls }: Said) {
  return calls.map((call) => ({
    id: newCallId("call"),
    type: "function",
    function: { name: call.name, arguments: argumentsOf(call) },
  }));
}

function finishOf({ calls, cutOff }: Said): string {
  if (cutOff) return "length";
  return calls.length > 0 ? "tool_calls" : "stop";
}

function usageOf({ input, output }: Usage) {
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
}

const envelope = { id: "chatcmpl-1", created: 1, model: "stand-in" };

/** OpenAI's Chat Completions, which every compatible server speaks. */
export const chatCompletions: Protocol = {
  ...openAiAccess,
  read({ method, path, body }) {
    demand(method === "POST" && path === "/v1/chat/completions", "Unknown request URL.", 404);
    demand(body.tools?.length !== 0, "'tools' can't be empty.");
    demand(body.stream || !body.stream_options, "'stream_options' is only allowed when 'stream' is enabled.");
    const tools = (body.tools ?? []).map((tool: Json) => tool.function);
    for (const { parameters } of tools)
      demand(parameters.type === "object", "A function's schema must be an object's.");

    const all: Json[] = body.messages;
    return {
      model: body.model,
      stream: body.stream === true,
      tools,
      system: textIn(all.find(({ role }) => role === "system")?.content),
      messages: all
        .filter(({ role }) => role !== "system")
        .map(({ role, content, tool_calls, tool_call_id }) => ({
          role,
          text: textIn(content),
          calls: tool_calls?.map(({ id }: Json) => id),
          callId: tool_call_id,
        })),
    };
  },
  whole(said, usage) {
    const calls = said.calls.length > 0 ? { tool_calls: callsOf(said) } : {};
    const message = { role: "assistant", content: said.text || null, ...calls };
    const choices = [{ index: 0, message, finish_reason: finishOf(said) }];
    return { ...envelope, object: "chat.completion", choices, usage: usageOf(usage) };
  },
  events(said, usage) {
    const chunk = (delta: Json, finish: string | null = null) => ({
      ...envelope,
      object: "chat.completion.chunk",
      choices: [{ index: 0, delta, finish_reason: finish }],
    });
    return [
      { data: chunk({ role: "assistant", content: "" }) },
      ...piecesOf(said.text).map((content) => ({ data: chunk({ content }), isPiece: true })),
      ...callsOf(said).map((call, index) => ({ data: chunk({ tool_calls: [{ index, ...call }] }) })),
      { data: chunk({}, finishOf(said)) },
      { data: { ...chunk({}), choices: [], usage: usageOf(usage) } },
      { data: "[DONE]" },
    ];
  },
};
