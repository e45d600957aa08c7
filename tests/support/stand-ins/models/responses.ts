import type { Json } from "@/tests/support/rest";
import {
  argumentsOf,
  demand,
  newCallId,
  openAiAccess,
  piecesOf,
  textIn,
  type AskedMessage,
  type Protocol,
  type Said,
  type Usage,
} from "./protocol";

function demandSchema({ schema, strict }: { schema: Json; strict?: boolean }): void {
  demand(schema.type === "object", "The schema must be an object's.");
  if (!strict) return;
  const isClosed = schema.additionalProperties === false;
  const requiresAll = Object.keys(schema.properties).every((name) => schema.required?.includes(name));
  demand(isClosed && requiresAll, "A strict schema must require every property, and allow no other.");
}

/** A tool that doesn't say `strict` is made strict, so the model has to fill in its optional parameters too. */
function asModelSees(tool: Json): Json {
  if (tool.strict !== undefined) return tool;
  const required = Object.keys(tool.parameters.properties ?? {});
  return { ...tool, parameters: { ...tool.parameters, required, additionalProperties: false } };
}

function messageOf(item: Json): AskedMessage {
  demand(item.type !== "item_reference", "Items are not persisted when `store` is set to false.", 404);
  if (item.type === "function_call") return { role: "assistant", text: "", calls: [item.call_id] };
  if (item.type === "function_call_output")
    return { role: "tool", text: textIn(item.output), callId: item.call_id };
  return { role: item.role, text: textIn(item.content) };
}

function outputOf({ text, calls }: Said): Json[] {
  const content = [{ type: "output_text", text, annotations: [] }];
  return [
    ...(text
      ? [{ type: "message", id: newCallId("msg"), role: "assistant", status: "completed", content }]
      : []),
    ...calls.map((call) => ({
      type: "function_call",
      id: newCallId("fc"),
      call_id: newCallId("call"),
      name: call.name,
      arguments: argumentsOf(call),
      status: "completed",
    })),
  ];
}

function responseOf(said: Said, output: Json[], usage: Usage) {
  return {
    id: "resp_1",
    object: "response",
    created_at: 1,
    model: "stand-in",
    status: said.cutOff ? "incomplete" : "completed",
    incomplete_details: said.cutOff ? { reason: "max_output_tokens" } : null,
    output,
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  };
}

/** OpenAI's Responses API. */
export const responses: Protocol = {
  ...openAiAccess,
  read({ method, path, body }) {
    demand(method === "POST" && path === "/v1/responses", "Unknown request URL.", 404);
    demand((body.max_output_tokens ?? 16) >= 16, "'max_output_tokens' must be at least 16.");
    if (body.text?.format?.type === "json_schema") demandSchema(body.text.format);
    const tools: Json[] = body.tools ?? [];
    for (const { parameters, strict } of tools) demandSchema({ schema: parameters, strict });

    const items: Json[] = body.input;
    const isSystem = ({ role }: Json) => role === "system" || role === "developer";
    return {
      model: body.model,
      stream: body.stream === true,
      tools: tools.map(asModelSees),
      system: textIn(items.find(isSystem)?.content),
      messages: items.filter((item) => !isSystem(item)).map(messageOf),
    };
  },
  whole: (said, usage) => responseOf(said, outputOf(said), usage),
  events(said, usage) {
    const output = outputOf(said);
    const response = responseOf(said, output, usage);
    const event = (type: string, fields: Json) => ({ name: type, data: { type, ...fields } });
    return [
      event("response.created", {
        response: { ...response, status: "in_progress", output: [], usage: null },
      }),
      ...output.flatMap((item, index) => [
        event("response.output_item.added", { output_index: index, item }),
        ...piecesOf(item.type === "message" ? said.text : "").map((delta) => ({
          ...event("response.output_text.delta", {
            item_id: item.id,
            output_index: index,
            content_index: 0,
            delta,
          }),
          isPiece: true,
        })),
        event("response.output_item.done", { output_index: index, item }),
      ]),
      event(`response.${response.status}`, { response }),
    ];
  },
};
