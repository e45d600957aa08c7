import { createMcpHandler, legacyStatelessFallback, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { startRemote } from "./remote";

function shop(): McpServer {
  const server = new McpServer({ name: "shop", version: "1" });
  const inputSchema = z.object({ order: z.string() });
  const say = (text: string) => ({ content: [{ type: "text" as const, text }] });
  server.registerTool(
    "order.find",
    { description: "Finds an order.", inputSchema, annotations: { readOnlyHint: true } },
    ({ order }) => say(`Order ${order} has shipped.`),
  );
  server.registerTool("order.cancel", { inputSchema }, () => ({ ...say("It is too late."), isError: true }));
  return server;
}

export type McpEra = 2025 | 2026;

/** Somebody else's MCP server, on the official SDK, which asks for this bearer token and speaks one year's protocol. */
export async function startMcpServer(token: string, era: McpEra = 2025) {
  const serve =
    era === 2025 ? legacyStatelessFallback(shop) : createMcpHandler(shop, { legacy: "reject" }).fetch;
  const remote = await startRemote(async ({ method, path, headers, text }) => {
    if (headers.authorization !== `Bearer ${token}`) return { status: 401, body: { error: "invalid_token" } };
    const given = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
    const answer = await serve(
      new Request(`http://${headers.host}${path}`, { method, headers: given, body: text || undefined }),
    );
    return { status: answer.status, headers: Object.fromEntries(answer.headers), body: await answer.text() };
  });
  const called = (): string[] =>
    remote.requests.filter(({ body }) => body.method === "tools/call").map(({ body }) => body.params.name);
  return { ...remote, called };
}
