import type { Value } from "@/server/expressions/value";
import type { ConfigOf } from "@/server/graph/config";
import { field } from "@/server/graph/field";
import { StepFailure } from "../../failure";
import { authenticate } from "../../http-call/authenticate";
import { buildRequest, showRequest } from "../../http-call/request";
import type { McpServer, World } from "../../ports";
import type { ToolSpec } from "../messages";
import { defineTool, parametersOf } from "./define";
import { authFields, urlField } from "./remote-fields";

const fields = {
  url: urlField,
  ...authFields,
  only: field.strings({
    label: "Only these tools",
    help: "Left empty, the agent gets all that the server has.",
  }),
};

export const mcp = defineTool({
  kind: "mcp",
  title: "MCP server",
  summary: "Uses the tools of an MCP server.",
  icon: "plug",
  fields,
  async offer(config, { effect }) {
    const { url = "" } = showRequest({ ...config, method: "POST" });
    const only = config.only ?? [];
    const specs = await effect<ToolSpec[]>({
      name: `list/${config.name}`,
      reach: "harmless",
      request: { url, only },
      placeholder: [],
      perform: async (world) => choose(await (await connect(config, world)).listTools(), only),
    });

    return specs.map((spec) => ({
      name: `${config.name}_${spec.name}`,
      description: [config.description, spec.description].filter(Boolean).join("\n"),
      parameters: parametersOf(spec.parameters),
      checksItself: true,
      // A server may call its tool read-only, but a simulation can't rest on its word.
      call: (input, name) =>
        effect<Value>({
          name,
          request: { url, tool: spec.name, arguments: input },
          placeholder: "Done.",
          // MCP has no idempotency key, so whether to call again is left to the model.
          retries: 0,
          perform: async (world) => (await connect(config, world)).callTool(spec.name, input),
        }),
    }));
  },
});

async function connect(config: ConfigOf<typeof fields>, world: World): Promise<McpServer> {
  const call = { ...config, method: "POST" };
  const { url, headers } = await authenticate(buildRequest(call, world.idempotencyKey), call, world);
  // One connection makes several requests, and the protocol has its own Accept.
  const own = Object.entries(headers).filter(([name]) => name !== "idempotency-key" && name !== "accept");
  return world.mcpServer({ url, headers: Object.fromEntries(own) });
}

function choose(specs: ToolSpec[], only: string[]): ToolSpec[] {
  const names = specs.map(({ name }) => name);
  const missing = only.find((name) => !names.includes(name));
  if (missing !== undefined) {
    throw new StepFailure(
      "missing_reference",
      `The MCP server has no tool "${missing}". Choose among: ${names.join(", ")}.`,
    );
  }
  return only.length > 0 ? specs.filter(({ name }) => only.includes(name)) : specs;
}
