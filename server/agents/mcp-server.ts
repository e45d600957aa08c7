import type { Client } from "@modelcontextprotocol/client";
import type { Value } from "@/server/expressions/value";
import { isRetryable } from "@/server/http/retry";
import { failureIn, StepFailure } from "@/server/nodes/failure";
import type { HttpRequest, McpServer, World } from "@/server/nodes/ports";
import { plainJson } from "./plain-json";

/** The node's timeout is the one that counts. */
const SDK_TIMEOUT_MS = 3600_000;

type Address = Pick<HttpRequest, "url" | "headers">;
type Reach = Pick<World, "fetch" | "signal">;

/** Each use is a connection of its own, since the run may go on in another process. */
export function mcpServer(address: Address, reach: Reach): McpServer {
  const options = { signal: reach.signal, timeout: SDK_TIMEOUT_MS };
  return {
    listTools: () =>
      withClient(address, reach, async (client) => {
        const { tools } = await client.listTools(undefined, options);
        return tools.map(({ name, description = "", inputSchema }) => ({
          name,
          description,
          parameters: plainJson(inputSchema),
        }));
      }),
    callTool: (name, input) =>
      withClient(address, reach, async (client): Promise<Value> => {
        const { content, structuredContent, isError } = await client.callTool(
          { name, arguments: plainJson(input) },
          options,
        );
        const text = content
          .map((item) => (item.type === "text" ? item.text : `(${item.type}, left out)`))
          .join("\n");
        if (isError)
          throw new StepFailure("tool_failed", text.slice(0, 2000) || "The tool failed, and gave no reason.");
        return text || JSON.stringify(structuredContent ?? "Done.");
      }),
  };
}

async function withClient<Result>(
  { url, headers }: Address,
  reach: Reach,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const sdk = await import("@modelcontextprotocol/client");
  let refusedWith: number | undefined;
  const transport = new sdk.StreamableHTTPClientTransport(url, {
    requestInit: { headers },
    async fetch(input, init) {
      const response = await reach.fetch(input, init);
      if (init?.method === "POST") refusedWith = response.ok ? undefined : response.status;
      return response;
    },
  });
  // Left to itself, the SDK speaks only the protocol of 2025, which a newer server may refuse.
  const client = new sdk.Client({ name: "portico", version: "1" }, { versionNegotiation: { mode: "auto" } });
  try {
    await client.connect(transport, { signal: reach.signal });
    return await work(client);
  } catch (error) {
    throw reach.signal.aborted ? reach.signal.reason : mcpFailure(error, url.host, refusedWith);
  } finally {
    // The work is done, so a server that won't end its session changes nothing.
    await transport.terminateSession().catch(() => {});
    await client.close();
  }
}

function mcpFailure(error: unknown, host: string, status: number | undefined): StepFailure {
  const guarded = failureIn(error);
  if (guarded) return guarded;
  if (status === 401 || status === 403)
    return new StepFailure(
      "mcp_refused",
      `The MCP server at ${host} answered ${status}. Check the tool's authentication.`,
    );
  if (status) {
    const message = `The MCP server at ${host} answered ${status}. Check that the URL is its Streamable HTTP address.`;
    return new StepFailure("mcp_refused", message, { retryable: isRetryable(status) });
  }
  const reason = error instanceof Error ? error.message : "no reason was given";
  return new StepFailure("mcp_failed", `The call to the MCP server at ${host} failed: ${reason}`);
}
