import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { queryAt } from "@/tests/support/database-url";
import { freePort } from "@/tests/support/loopback";
import { type Program, startProgram } from "@/tests/support/program";
import { call, type Json } from "@/tests/support/rest";
import { tempFolder } from "@/tests/support/temp-folder";
import type { Stage } from "../scenario";
import { installN8n } from "./install";
import type { Workflow } from "./workflows";

export const EXECUTIONS = "n8n.execution_entity";

/** Its legacy expression engine is several times faster than the default. The rest keeps it from calling home. */
const tuning = {
  N8N_EXPRESSION_ENGINE: "legacy",
  DB_POSTGRESDB_POOL_SIZE: "12",
  EXECUTIONS_DATA_PRUNE: "false",
  N8N_DISABLED_MODULES: "insights,community-packages,mcp-registry",
  N8N_DIAGNOSTICS_ENABLED: "false",
  N8N_VERSION_NOTIFICATIONS_ENABLED: "false",
  N8N_DYNAMIC_BANNERS_ENABLED: "false",
  N8N_TEMPLATES_ENABLED: "false",
  N8N_PERSONALIZATION_ENABLED: "false",
  N8N_LICENSE_AUTO_RENEW_ENABLED: "false",
  N8N_SECURE_COOKIE: "false",
};

export type N8n = Awaited<ReturnType<typeof startN8n>>;

/** n8n on loopback, in a schema of Portico's own PostgreSQL, storing every execution with its data. */
export async function startN8n({ portico, defer }: Stage) {
  const { node, script, PATH } = installN8n();
  const folder = tempFolder();
  const database = new URL(portico.databaseUrl);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ...tuning,
    PATH,
    N8N_USER_FOLDER: folder.path,
    N8N_LISTEN_ADDRESS: "127.0.0.1",
    N8N_PORT: String(port),
    N8N_RUNNERS_BROKER_PORT: String(await freePort()),
    DB_TYPE: "postgresdb",
    DB_POSTGRESDB_HOST: database.searchParams.get("host") ?? database.hostname,
    DB_POSTGRESDB_USER: database.username,
    DB_POSTGRESDB_DATABASE: database.pathname.slice(1),
    DB_POSTGRESDB_SCHEMA: "n8n",
  };
  await queryAt(portico.databaseUrl, "create schema n8n");

  let server: Program;
  async function start(): Promise<void> {
    server = startProgram(node, [script, "start"], env, { cwd: folder.path });
    await server.printed("Editor is now accessible");
  }
  defer(async () => {
    await server.signal("SIGTERM");
    folder.remove();
  });
  await start();

  const owner = {
    email: "owner@example.com",
    firstName: "Bench",
    lastName: "Owner",
    password: `A1${randomUUID()}`,
  };
  const cookie =
    (await call("POST", `${url}/rest/owner/setup`, owner)).headers.get("set-cookie")?.split(";")[0] ?? "";

  async function post(path: string, body: unknown): Promise<Json> {
    const reply = await call("POST", `${url}/rest${path}`, body, { cookie });
    if (reply.status !== 200) throw new Error(`n8n answered ${path} with ${reply.status}: ${reply.text}`);
    return reply.body.data;
  }
  const create = (workflow: Workflow) =>
    post("/workflows", { ...workflow, settings: { executionOrder: "v1" } });

  return {
    url,
    cookie,
    create,
    start,
    get process() {
      return server;
    },
    /** A workflow's webhook has its name as its path. */
    async publish(workflow: Workflow): Promise<{ id: string; url: string }> {
      const { id, versionId } = await create(workflow);
      await post(`/workflows/${id}/activate`, { versionId });
      // It may register the webhook only after it has answered.
      await sleep(1000);
      return { id, url: `${url}/webhook/${workflow.name}` };
    },
  };
}
