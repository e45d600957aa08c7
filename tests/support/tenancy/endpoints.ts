import { expect } from "vitest";
import { pathFields, type Route } from "@/server/api/rest/route";
import { routes } from "@/server/api/rest/routes";
import { listProcedures } from "@/server/api/trpc/list-procedures";
import type { Meta } from "@/server/api/trpc/procedures";
import type { Tool } from "@/server/proposals/tools/define";
import { tools } from "@/server/proposals/tools/registry";
import { postTool } from "../mcp-client";
import { call, type Reply } from "../rest";
import { callTrpc } from "../session";
import { givenInputs } from "./furnish";
import { type Input, planInputs } from "./inputs";
import { type Caller, SECRET, type World } from "./world";

export const HOW_TO_COVER =
  "Add a line to tests/support/tenancy/furnish.ts: the thing whose id it takes, or its input.";

export interface Endpoint {
  name: string;
  /** The procedure's path, for a route that shares its use case too. */
  procedure?: string;
  subject: string;
  useCase: Meta["useCase"];
  /** `cabinet` is the one that a page would name. A key has its own. */
  send(url: string, caller: Caller, input: Input, cabinet: string): Promise<Reply>;
}

export const procedures: Endpoint[] = [...listProcedures()].map(([path, useCase]) => ({
  name: path,
  procedure: path,
  subject: path.split(".")[0] ?? "",
  useCase,
  send: (url, { cookie }, input, cabinet) =>
    callTrpc(url, path, input, { cookie, "portico-cabinet": cabinet }),
}));

function restEndpoint({ method, path, useCase }: Route): Endpoint {
  const inPath = pathFields(path);
  return {
    name: `${method} ${path}`,
    procedure: procedures.find((procedure) => procedure.useCase === useCase)?.name,
    subject: /([\w-]+)\/:id/.exec(path)?.[1] ?? path.split("/")[1] ?? "",
    useCase,
    send(url, { apiKey }, input) {
      const address = `${url}/api/v1${path.replaceAll(/:(\w+)/g, (_, name) => String(input[name]))}`;
      const rest = Object.entries(input).filter(([name]) => !inPath.includes(name));
      const headers = { authorization: `Bearer ${apiKey}` };
      if (method !== "GET") return call(method, address, Object.fromEntries(rest), headers);
      const query = new URLSearchParams(rest.map(([name, value]) => [name, String(value)]));
      return call(method, `${address}?${query}`, undefined, headers);
    },
  };
}

/** A tool's refusal comes inside a 200, and is taken out of it here. */
function toolEndpoint({ name, useCase }: Tool): Endpoint {
  return {
    name: `MCP ${name}`,
    subject: "pipelines",
    useCase,
    async send(url, { apiKey }, input) {
      const { answer, ...reply } = await postTool(url, name, input, {
        authorization: `Bearer ${apiKey}`,
      });
      return answer?.refusal
        ? { ...reply, status: answer.refusal.status, body: { error: answer.refusal } }
        : reply;
    },
  };
}

/** What an API key can call. */
export const keyEndpoints = [...routes.map(restEndpoint), ...tools.map(toolEndpoint)];

/** Finds an input that gets through for the owner, so that a refusal of it can only be about who is asking. */
export async function workingInput(
  world: World,
  { name, procedure = name, subject, useCase, send }: Endpoint,
) {
  const { byField, byProcedure } = givenInputs(world.furnishing);
  const { ids, candidates } = planInputs(
    useCase.input,
    subject,
    world.things,
    byField,
    byProcedure[procedure],
  );
  const insider = useCase.needs === "staff" ? world.staff : world.owner;

  let refusal = "";
  for (const input of candidates) {
    const reply = await send(world.url, insider, input, world.owner.id);
    refusal = reply.text;
    if (reply.status === 404 && ids.length > 0) continue;

    expect(reply.body.error?.code, `${refusal}\n${HOW_TO_COVER}`).not.toBe("invalid_input");
    expect([401, 403, 500], refusal).not.toContain(reply.status);
    expect(reply.text, "a secret, to the owner").not.toContain(SECRET);
    await world.rows.restore();
    return { ids, input };
  }
  throw new Error(`None of the customer's ids is found by it: ${refusal}\n${HOW_TO_COVER}`);
}
