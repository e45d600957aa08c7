import { execFile } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { rootFolder } from "@/server/root";
import { publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import type { TestCabinet } from "@/tests/support/cabinet";
import { chatDocument, drawChannel } from "@/tests/support/customers";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { exampleIn, wholeManual } from "@/tests/support/manual";
import { callHook, type Json } from "@/tests/support/rest";
import { drawRespond, remoteFor, runsOf } from "@/tests/support/runs";
import { inOrder } from "@/tests/support/stand-ins/model";
import { tempFolder } from "@/tests/support/temp-folder";

const backend = useBackend();
const folder = tempFolder();
afterAll(folder.remove);

let cabinet: TestCabinet;
beforeAll(async () => {
  cabinet = await backend.createCabinet();
});

/** Runs commands in the shell that api.md sets up, and gives what they print. */
async function shell(commands: string, variables: Record<string, string> = {}): Promise<string> {
  const opening = exampleIn("api.md", "api() {")
    .replace("http://127.0.0.1:3000", backend.url)
    .replace("YOUR_KEY", cabinet.apiKey);
  const options = { cwd: folder.path, env: { ...process.env, ...variables } };
  return (await promisify(execFile)("sh", ["-ec", opening + commands], options)).stdout;
}

async function answerTo(...[commands, variables]: Parameters<typeof shell>): Promise<Json> {
  return JSON.parse(await shell(commands, variables));
}

/** The pairs of a command and its output in a transcript. */
function exchangesOf(transcript: string) {
  const pairs = [...transcript.matchAll(/^\$ (.*)\n(.*)$/gm)];
  expect(pairs).not.toEqual([]);
  return pairs.map(([, command = "", output = ""]) => ({ command, output }));
}

test("the pipeline in api.md is made, published, called, simulated, exported and proposed to", async () => {
  const { id: ID, receivers } = await answerTo(exampleIn("api.md", '"name": "Orders"'));
  const [publish = "", start = "", read = ""] = exampleIn("api.md", "/publish").split("\n");
  expect(await answerTo(publish, { ID })).toMatchObject({ version: 1, problems: [] });
  const { run: RUN } = await answerTo(start, { ID });
  await expect.poll(() => answerTo(read, { RUN })).toMatchObject({ output: "Shipping 2 items" });
  expect(await shell(exampleIn("webhooks.md", "curl"), { HOOK_URL: receivers[0].url })).toBe(
    "Held for review",
  );

  const { run } = await answerTo(exampleIn("runs.md", "curl"), { ID });
  expect((await runsOf(cabinet.api).reaches(run, "succeeded")).output).toBe("Held for review");
  const imported = await answerTo(exampleIn("versions.md", "/export"), { ID });
  expect(imported.document).toEqual((await cabinet.api.get(`/pipelines/${ID}`)).document);
  expect(await answerTo(exampleIn("api.md", "/proposals"), { ID })).toMatchObject({
    status: "open",
    problems: [],
  });
});

test("the calls in getting-started.md print what it shows, and a misspelt key gets validation.md's problem", async () => {
  const number = { type: "number" };
  const shape = {
    type: "object",
    properties: { price: number, count: number },
    required: ["price", "count"],
  };
  const totalling = (body: string) => {
    const reply = { ...drawRespond(body), id: "reply" };
    const set = drawSet("set", { total: "{{ input.body.price * input.body.count }}" }, reply);
    return documentOf(drawStart(set, { reply: "sync", shape }));
  };
  const { url } = await cabinet.api.publish(totalling("The total is {{ exchange.total }}"));
  for (const { command, output } of exchangesOf(exampleIn("getting-started.md", "$ curl")))
    expect(await shell(command, { HOOK_URL: url })).toBe(output);

  const { id } = await cabinet.api.post("/pipelines", {
    name: "Typo",
    document: totalling("{{ exchange.totl }}"),
  });
  const { problems } = await cabinet.api.post(`/pipelines/${id}/validate`);
  expect(problems).toMatchObject([JSON.parse(exampleIn("validation.md", "severity"))]);
});

test("a credential is saved, and a knowledge file is uploaded", async () => {
  expect(await answerTo(exampleIn("secrets.md", "/credentials"))).toMatchObject({ kind: "bearer" });

  const { id } = await cabinet.api.post("/pipelines", { name: "Help" });
  const base = await cabinet.api.post(`/pipelines/${id}/knowledge-bases`, { name: "Help" });
  copyFileSync(join(rootFolder, "tests/fixtures/knowledge/handbook.pdf"), join(folder.path, "handbook.pdf"));
  expect(await answerTo(exampleIn("knowledge.md", "curl"), { BASE: base.id })).toMatchObject({
    name: "handbook.pdf",
  });
});

test("a chat answers by JSON as channels.md shows", async () => {
  const { url } = await cabinet.api.publish(chatDocument(drawChannel("Hello! How can I help?")));
  for (const { command, output } of exchangesOf(exampleIn("channels.md", "$ curl"))) {
    const shown = JSON.parse(output, (_, value) => (value === "…" ? expect.any(String) : value));
    expect(await answerTo(command, { HOOK_URL: url })).toEqual(shown);
  }
});

test("the node in http-calls.md makes its call", async () => {
  const remote = await remoteFor();
  const node = JSON.parse(
    exampleIn("http-calls.md", "webhook_action").replace("https://api.example.com", remote.url),
  );
  const { url } = await cabinet.api.publish(documentOf(drawStart({ ...node, under: {} }, { reply: "sync" })));

  expect((await callHook(url, { id: "a/1", note: '"Urgent"' })).status).toBe(204);
  expect(remote.requests).toMatchObject([
    {
      method: "PUT",
      path: "/orders/a%2F1",
      body: { note: '"Urgent"' },
      headers: { authorization: "Bearer YOUR_TOKEN" },
    },
  ]);
});

test("the agent in agents.md calls that page's tool, and chooses", async () => {
  const remote = await remoteFor();
  const tool = JSON.parse(
    exampleIn("agents.md", "find_order").replace("https://api.example.com", remote.url),
  );
  const model = await connectModel(
    cabinet.api,
    inOrder({ calls: [{ name: tool.name, input: { order: "7" } }] }, "refund"),
  );
  const node = JSON.parse(
    exampleIn("agents.md", "classify")
      .replace("ROLE_ID", "role")
      .replace("MISSION_ID", "mission")
      .replace("MODEL_ID", model.id),
  );
  const agent = draw(
    node.id,
    node.type,
    { ...node.config, tools: [tool] },
    { next: drawChannel("{{ exchange.intent }}") },
  );
  const { url } = await publishAgents(cabinet.api, chatDocument(agent));

  const { run, answers } = (await callHook(url, { text: "Refund order 7" })).body;
  const { input } = await runsOf(cabinet.api).read(run);
  expect(answers).toEqual(["refund"]);
  expect(remote.requests).toMatchObject([{ path: `/orders/7?customer=${input.sender}` }]);
});

test("the MCP configuration has the address and the header that a client needs", async () => {
  const { url, headers } = JSON.parse(exampleIn("api.md", "mcpServers")).mcpServers.portico;
  const reply = await fetch(url.replace("http://127.0.0.1:3000", backend.url), {
    method: "POST",
    headers: {
      authorization: headers.Authorization.replace("YOUR_KEY", cabinet.apiKey),
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  expect(await reply.text()).toContain("propose_change");
});

test("every REST call that the manual names exists", async () => {
  const { paths } = await cabinet.api.get("/openapi.json");
  const offered = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path.replace(/{\w+}/g, "*")}`),
  );
  const named = [
    ...wholeManual().matchAll(/`(GET|POST|PUT|PATCH|DELETE) (?:\/api\/v1)?(\/(?!api|hooks)[^`? ]+)/g),
  ].map(([, method, path = ""]) => `${method} ${path.replace(/[A-Z]+/g, "*")}`);
  expect(named).toContain("POST /runs/*/replay");
  expect(named.filter((call) => !offered.includes(call))).toEqual([]);
});
