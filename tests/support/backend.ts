import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { beforeAll } from "vitest";
import type { Actor } from "@/server/access/actor";
import { createCabinetWithOwner } from "@/server/accounts/operator/create-cabinet";
import { handleMcp } from "@/server/api/mcp/handle";
import { handleRest } from "@/server/api/rest/handle";
import { loadSettings, settings } from "@/server/foundations/settings";
import { withHooks } from "@/server/hooks/handle";
import { openStorage } from "@/server/process/storage";
import { startRuntime } from "@/server/wiring/runtime";
import { newOwner, type Owner, type TestCabinet, testCabinet } from "./cabinet";
import { createDatabase } from "./database";
import { type Environment, testEnvironment } from "./environment";
import { serveOnLoopback } from "./loopback";
import { runsOf, type Runs } from "./runs";

export interface Backend {
  readonly url: string;
  /** On PRO unless told otherwise. `actor` is its owner, for calling use cases directly. */
  createCabinet(owner?: Partial<Owner>): Promise<TestCabinet & { actor: Actor }>;
  /** Publishing and running, in a new cabinet. */
  createRuns(): Promise<Runs>;
  /** Changes settings from now on. */
  configure(env: Environment): void;
}

/** What Next does for the REST and MCP routes. */
async function serveRest(req: IncomingMessage, res: ServerResponse): Promise<void> {
  const body = await buffer(req);
  const headers = Object.entries(req.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const request = new Request(`${settings().url}${req.url}`, {
    method: req.method,
    headers,
    body: body.length > 0 ? body : undefined,
  });
  const response = await (req.url === "/api/mcp" ? handleMcp : handleRest)(request);
  res.writeHead(response.status, Object.fromEntries(response.headers));
  res.end(Buffer.from(await response.arrayBuffer()));
}

function configure(env: Environment): void {
  Object.assign(process.env, env);
  loadSettings();
}

/** Portico without its pages, in this process, on a database of its own. Call it once, at the top of a file. */
export function useBackend(env: Environment = {}): Backend {
  beforeAll(async () => {
    const loopback = await serveOnLoopback(withHooks(serveRest));
    configure(testEnvironment({ ...(await createDatabase()), PORT: String(loopback.port), ...env }));
    const storage = await openStorage("server");
    const runtime = await startRuntime();

    return async () => {
      await runtime.stop();
      await loopback.close();
      await storage.close();
    };
  });

  const localUrl = () => `http://127.0.0.1:${settings().port}`;
  async function createCabinet(given?: Partial<Owner>) {
    const owner = newOwner(given);
    const made = await createCabinetWithOwner(owner);
    return { ...testCabinet(localUrl(), owner, made), actor: made.actor };
  }

  return {
    get url() {
      return localUrl();
    },
    createCabinet,
    createRuns: async () => runsOf((await createCabinet()).api),
    configure,
  };
}
