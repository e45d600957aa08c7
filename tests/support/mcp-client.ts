import { Client, StreamableHTTPClientTransport, type ClientOptions } from "@modelcontextprotocol/client";
import { parseJson } from "@/server/expressions/json";
import { call, type Json, type Reply } from "./rest";

export interface ToolAnswer {
  isError: boolean;
  text: string;
  /** Parsed where the text is a JSON object. */
  body: Json;
  /** As REST would have refused it. */
  refusal?: { status: number; code: string };
}

function answerOf(result: Json): ToolAnswer {
  const text: string = result.content[0].text;
  return {
    isError: result.isError === true,
    refusal: result._meta?.refusal,
    text,
    body: text.startsWith("{") ? parseJson(text) : text,
  };
}

/** The official client, connected to a Portico. */
export async function connectMcp(baseUrl: string, apiKey: string, options?: ClientOptions) {
  const client = new Client({ name: "test", version: "1" }, options);
  const requestInit = { headers: { authorization: `Bearer ${apiKey}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", baseUrl), { requestInit }));
  const use = async (name: string, input: Json = {}) =>
    answerOf(await client.callTool({ name, arguments: input }));
  return { client, use };
}

/** One call with no client, which could neither send a 64-bit integer nor show the HTTP reply. */
export async function postTool(
  baseUrl: string,
  name: string,
  input: unknown,
  headers: Record<string, string>,
): Promise<Reply & { answer?: ToolAnswer }> {
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
  const accept = "application/json, text/event-stream";
  const reply = await call("POST", `${baseUrl}/api/mcp`, message, { accept, ...headers });
  if (reply.status !== 200) return reply;
  const data = /^data: (.+)$/m.exec(reply.text)?.[1] ?? reply.text;
  return { ...reply, answer: answerOf(JSON.parse(data).result) };
}
