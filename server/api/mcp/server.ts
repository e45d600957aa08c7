import { McpServer, type CallToolResult, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { Actor } from "@/server/access/actor";
import { jsonSchemaOf } from "@/server/access/json-schema";
import { refusalText, type Tool } from "@/server/proposals/tools/define";
import { GUIDE } from "@/server/proposals/tools/guide";
import { tools } from "@/server/proposals/tools/registry";
import { failureOf } from "../failure";

/** For one request. Every key is offered every tool, so one with too narrow a scope is told so. */
export function mcpServerFor(actor: Actor): McpServer {
  const server = new McpServer({ name: "portico", title: "Portico", version: "1" }, { instructions: GUIDE });
  for (const tool of tools) {
    const { summary, needs } = tool.useCase;
    const annotations = { readOnlyHint: needs === "read", destructiveHint: false, openWorldHint: false };
    server.registerTool(
      tool.name,
      { description: summary, inputSchema: describedOnly(tool), annotations },
      (input) => callTool(actor, tool, input),
    );
  }
  return server;
}

/** The use case checks its input itself, and so refuses in the same words as everywhere else. */
function describedOnly({ useCase }: Tool): StandardSchemaWithJSON {
  const describe = () => jsonSchemaOf(useCase.input, "input");
  return {
    "~standard": {
      version: 1,
      vendor: "portico",
      validate: (value) => ({ value }),
      jsonSchema: { input: describe, output: describe },
    },
  };
}

/** The answer is text, not structured content, in which a client would round a 64-bit integer. */
async function callTool(actor: Actor, { name, useCase }: Tool, input: unknown): Promise<CallToolResult> {
  try {
    return { content: [{ type: "text", text: await useCase(actor, input ?? {}) }] };
  } catch (error) {
    const failure = failureOf(error, `MCP ${name}`);
    const _meta = { refusal: { status: failure.status, code: failure.code } };
    return { isError: true, content: [{ type: "text", text: refusalText(failure) }], _meta };
  }
}
