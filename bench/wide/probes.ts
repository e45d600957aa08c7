import type { TestCabinet } from "@/tests/support/cabinet";
import { postTool } from "@/tests/support/mcp-client";
import { call, type Json, type Reply } from "@/tests/support/rest";
import { callTrpc, signInAt } from "@/tests/support/session";

/** One thing asked through one interface. */
export interface Probe {
  name: string;
  ask(): Promise<Reply>;
  holds(body: Json): boolean;
}

export type Interfaces = Awaited<ReturnType<typeof interfacesOf>>;

/** The ways in to one cabinet. Each makes probes. */
export async function interfacesOf(url: string, cabinet: TestCabinet) {
  const { cookie } = await signInAt(url, cabinet);

  function callRest(route: string, input: Json): Promise<Reply> {
    const [method = "", pattern = ""] = route.split(" ");
    const { id, version, ...others } = input;
    const path = pattern.replace(":id", id).replace(":version", version);
    return method === "GET"
      ? cabinet.api.request(method, `${path}?${new URLSearchParams(others)}`)
      : cabinet.api.request(method, path, others);
  }

  return {
    /** A use case, through REST and tRPC. An input that is a function is made anew for each call. */
    api(name: string, route: string, procedure: string, input: Json, holds: Probe["holds"]): Probe[] {
      const given = typeof input === "function" ? input : () => input;
      const headers = { cookie, "portico-cabinet": cabinet.id };
      return [
        { name: `${name}, REST`, ask: () => callRest(route, given()), holds },
        { name: `${name}, tRPC`, ask: () => callTrpc(url, procedure, given(), headers), holds },
      ];
    },

    tool(name: string, tool: string, input: Json, holds: Probe["holds"]): Probe {
      async function ask(): Promise<Reply> {
        const reply = await postTool(url, tool, input, { authorization: `Bearer ${cabinet.apiKey}` });
        return { ...reply, body: reply.answer?.body };
      }
      return { name: `${name}, MCP`, ask, holds };
    },

    page: (name: string, path: string, shows: string): Probe => ({
      name: `${name}, page`,
      ask: () => call("GET", url + path, undefined, { cookie }),
      holds: (html) => html.includes(shows),
    }),
  };
}
