import type { Json } from "@/tests/support/rest";
import { demand, newCallId, piecesOf, textIn, type AskedMessage, type Protocol, type Said } from "./protocol";

const errorTypes: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function error(status: number, message: string) {
  return { type: "error", error: { type: errorTypes[status] ?? "api_error", message } };
}

function messagesOf({ role, content }: Json): AskedMessage[] {
  demand(role === "user" || role === "assistant", `Unexpected role "${role}".`);
  demand(content.length > 0, "All messages must have non-empty content.");
  const blocks: Json[] = content;
  for (const { type, text, input } of blocks) {
    if (type === "text") demand(text.trim(), "Text content blocks must contain non-whitespace text.");
    if (type === "tool_use") demand(typeof input === "object", "tool_use.input must be a valid dictionary.");
  }
  if (role === "assistant")
    return [
      {
        role,
        text: textIn(blocks),
        calls: blocks.filter(({ type }) => type === "tool_use").map(({ id }) => id),
      },
    ];
  return blocks.map((block) =>
    block.type === "tool_result"
      ? { role: "tool", text: textIn(block.content), callId: block.tool_use_id }
      : { role: "user", text: block.text },
  );
}

function blocksOf({ text, calls }: Said): Json[] {
  const uses = calls.map(({ name, input }) => ({ type: "tool_use", id: newCallId("toolu"), name, input }));
  return [...(text ? [{ type: "text", text }] : []), ...uses];
}

function stopOf({ calls, cutOff }: Said): string {
  if (cutOff) return "max_tokens";
  return calls.length > 0 ? "tool_use" : "end_turn";
}

const envelope = { id: "msg_1", type: "message", role: "assistant", model: "stand-in", stop_sequence: null };

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  keyOf: ({ headers }) => headers["x-api-key"]?.toString(),
  wrongKey: (message) => ({ status: 401, body: error(401, message) }),
  error,
  list: (models) => ({ data: models.map((id) => ({ id, type: "model" })), has_more: false }),
  read({ method, path, headers, body }) {
    demand(method === "POST" && path === "/v1/messages", "Not found.", 404);
    demand(headers["anthropic-version"], "The anthropic-version header is required.");
    demand(body.max_tokens > 0, "max_tokens: Field required.");
    demand((body.temperature ?? 0) <= 1, "temperature: range is 0 to 1.");
    const tools: Json[] = body.tools ?? [];
    for (const tool of tools)
      demand(tool.input_schema.type === "object", "input_schema.type must be 'object'.");
    return {
      model: body.model,
      stream: body.stream === true,
      system: textIn(body.system),
      tools: tools.map(({ name, description, input_schema }) => ({
        name,
        description,
        parameters: input_schema,
      })),
      messages: body.messages.flatMap(messagesOf),
    };
  },
  whole: (said, usage) => ({
    ...envelope,
    content: blocksOf(said),
    stop_reason: stopOf(said),
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  }),
  events(said, usage) {
    const event = (type: string, fields: Json = {}) => ({ name: type, data: { type, ...fields } });
    const blockEvents = (block: Json, index: number) => {
      const isText = block.type === "text";
      const deltas = isText
        ? piecesOf(block.text).map((text) => ({ type: "text_delta", text }))
        : piecesOf(JSON.stringify(block.input)).map((json) => ({
            type: "input_json_delta",
            partial_json: json,
          }));
      return [
        event("content_block_start", {
          index,
          content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) },
        }),
        ...deltas.map((delta) => ({ ...event("content_block_delta", { index, delta }), isPiece: isText })),
        event("content_block_stop", { index }),
      ];
    };
    return [
      event("message_start", {
        message: { ...envelope, content: [], usage: { input_tokens: usage.input, output_tokens: 1 } },
      }),
      ...blocksOf(said).flatMap(blockEvents),
      event("message_delta", {
        delta: { stop_reason: stopOf(said), stop_sequence: null },
        usage: { output_tokens: usage.output },
      }),
      event("message_stop"),
    ];
  },
};
