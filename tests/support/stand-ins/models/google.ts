import type { Json } from "@/tests/support/rest";
import {
  demand,
  piecesOf,
  textIn,
  type AskedMessage,
  type Protocol,
  type Said,
  type Usage,
} from "./protocol";

const SIGNATURE = "c2lnbmF0dXJl";

function error(code: number, message: string) {
  return { error: { code, message, status: code === 429 ? "RESOURCE_EXHAUSTED" : "INVALID_ARGUMENT" } };
}

/** A call is matched with its result by its name and its place. */
function messagesOf({ role, parts }: { role: string; parts: Json[] }): AskedMessage[] {
  demand(parts.length > 0, "contents.parts must not be empty.");
  if (role === "model") {
    const calls = parts.filter((part) => part.functionCall);
    if (calls.length > 0)
      demand(calls[0].thoughtSignature === SIGNATURE, "Function call is missing a thought_signature.");
    return [
      {
        role: "assistant",
        text: textIn(parts),
        calls: calls.map((part, index) => part.functionCall.name + index),
      },
    ];
  }
  return parts.map(({ text, functionResponse: result }, index) =>
    result
      ? { role: "tool", text: result.response.content, callId: result.name + index }
      : { role: "user", text },
  );
}

function callsOf({ calls }: Said) {
  return calls.map(({ name, input }, index) => ({
    functionCall: { name, args: input },
    ...(index === 0 && { thoughtSignature: SIGNATURE }),
  }));
}

function ending(said: Said, parts: Json[], { input, output }: Usage) {
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: said.cutOff ? "MAX_TOKENS" : "STOP" }],
    usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
  };
}

/** The Gemini API. */
export const google: Protocol = {
  keyOf: ({ headers }) => headers["x-goog-api-key"]?.toString(),
  wrongKey: (message) => ({
    status: 400,
    body: { error: { ...error(400, message).error, details: [{ reason: "API_KEY_INVALID" }] } },
  }),
  error,
  list: (names) => ({
    models: [
      ...names.map((name) => ({ name: `models/${name}`, supportedGenerationMethods: ["generateContent"] })),
      { name: "models/embedding", supportedGenerationMethods: ["embedContent"] },
    ],
  }),
  read({ method, path, body }) {
    const [, model = "", action] =
      /^\/v1\/models\/(.+):(generateContent|streamGenerateContent\?alt=sse)$/.exec(path) ?? [];
    demand(method === "POST" && action, "Not found.", 404);
    const tools: Json[] = body.tools?.[0].functionDeclarations ?? [];
    const wantsJson = body.generationConfig?.responseMimeType === "application/json";
    demand(
      !wantsJson || tools.length === 0,
      "Function calling with a JSON response mime type is unsupported.",
    );
    for (const { parameters } of tools)
      demand(
        !JSON.stringify(parameters ?? {}).includes('"additionalProperties"'),
        'Unknown name "additionalProperties".',
      );
    return {
      model,
      stream: action !== "generateContent",
      system: textIn(body.systemInstruction?.parts),
      tools: tools.map((tool) => ({ ...tool, parameters: tool.parameters ?? tool.parametersJsonSchema })),
      messages: body.contents.flatMap(messagesOf),
    };
  },
  whole: (said, usage) =>
    ending(said, [...(said.text ? [{ text: said.text }] : []), ...callsOf(said)], usage),
  events: (said, usage) => [
    ...piecesOf(said.text).map((text) => ({
      data: { candidates: [{ content: { role: "model", parts: [{ text }] } }] },
      isPiece: true,
    })),
    { data: ending(said, callsOf(said), usage) },
  ],
};
