import { beforeAll, expect, onTestFinished, test } from "vitest";
import { contracts } from "@/server/contracts";
import { useBackend } from "@/tests/support/backend";
import type { TestCabinet } from "@/tests/support/cabinet";
import { chain, respond, start } from "@/tests/support/chains";
import { connectMcp, postTool } from "@/tests/support/mcp-client";
import { addCall, ordersDocument, threshold } from "@/tests/support/proposals";
import { callHook } from "@/tests/support/rest";
import { startModel } from "@/tests/support/stand-ins/model";
import { startRemote } from "@/tests/support/stand-ins/remote";

const backend = useBackend();
let cabinet: TestCabinet;
beforeAll(async () => {
  cabinet = await backend.createCabinet();
});

async function connect(scope: string) {
  const { key } = await cabinet.api.post("/api-keys", { name: "Assistant", scope });
  const mcp = await connectMcp(backend.url, key);
  onTestFinished(() => mcp.client.close());
  return mcp;
}

test("the official client reads the contracts, gets the fix for a bad change, and proposes a good one", async () => {
  const { id: pipeline } = await cabinet.api.publish(ordersDocument(), "Orders");
  const { client, use } = await connect("propose");
  expect(client.getInstructions()).toContain("propose_change");
  const { tools } = await client.listTools();
  expect(tools.filter((tool) => !tool.annotations?.readOnlyHint).map(({ name }) => name)).toEqual([
    "propose_change",
  ]);

  expect((await use("read_contracts")).text).toContain("- webhook_action: ");
  expect((await use("read_contracts", { types: ["webhook_action"] })).text).toContain(
    '- method: "GET" | "POST"',
  );
  expect((await use("list_pipelines", { search: "ord" })).body.items).toMatchObject([{ id: pipeline }]);
  const read = await use("get_pipeline", { pipeline });
  expect(read.body.document).toEqual(ordersDocument());
  expect(read.text).not.toContain("/hooks/");
  const [size] = (await use("get_pipeline", { pipeline, nodes: ["size"] })).body.nodes;
  expect(size.reads.join()).toContain("exchange.total");

  const propose = (config: object) =>
    use("propose_change", {
      pipeline,
      title: "Tell the shop",
      edits: [addCall("tell", config, { before: "review" })],
    });
  const url = "https://example.com/review";
  const refused = await propose({ url, method: "FETCH" });
  expect(refused).toMatchObject({
    isError: true,
    text: expect.stringMatching(/`method` is "FETCH".*GET, POST/),
  });
  const broken = await propose({ url, body: "{{ exchange.totl }}" });
  expect(broken).toMatchObject({ isError: true, text: expect.stringContaining("exchange.total") });

  const { proposal, changes } = (await propose({ url, body: "{{ exchange.total }}" })).body;
  expect(changes.added).toEqual(["tell"]);
  expect((await use("get_proposal", { proposal })).body.status).toBe("open");
  expect((await cabinet.api.get(`/pipelines/${pipeline}/proposals`)).items).toHaveLength(1);
});

test("every contract can be read, and briefly", async () => {
  const { use } = await connect("read");
  const { nodes, receivers } = contracts();
  for (const name of [...nodes.map(({ type }) => type), ...receivers.map(({ kind }) => kind)]) {
    const { isError, text } = await use("read_contracts", { types: [name] });
    expect([isError, /undefined|\[object/.test(text), text.length < 8000], text).toEqual([
      false,
      false,
      true,
    ]);
  }
});

test("a key of scope read validates, and is told that it can't propose", async () => {
  const { id: pipeline } = await cabinet.api.publish(ordersDocument());
  const { use } = await connect("read");
  const edits = [threshold("exchange.total >")];
  expect((await use("validate", { pipeline, edits })).body).toMatchObject({
    publishable: false,
    problems: [expect.stringContaining('bad_expression (node "size", field `routes.0.when`)')],
  });
  expect((await use("propose_change", { pipeline, title: "No", edits })).text).toContain('scope "read"');
  expect((await use("validate", { pipelin: pipeline })).text).toContain("`pipeline`");
});

test("a change's behaviour is compared on recent runs", async () => {
  const { id: pipeline, url } = await cabinet.api.publish(ordersDocument());
  await callHook(url, { total: 50 });
  const run = (await callHook(url, { total: 200 })).headers.get("portico-run");
  const { use } = await connect("read");
  const { body } = await use("compare_behaviour", { pipeline, edits: [threshold("exchange.total > 500")] });
  expect(body.differences).toMatchObject([{ node: "size", count: 1, runs: [run] }]);
});

test("a simulation calls nothing and stores nothing, even with a full key", async () => {
  const { api } = cabinet;
  const [remote, provider] = [await startRemote(() => ({ body: { price: 7 } })), await startModel()];
  onTestFinished(async () => void (await Promise.all([remote.close(), provider.close()])));
  const call = { id: "call", type: "webhook_action", config: { url: remote.url, output: "exchange.quote" } };
  const { id: pipeline, url } = await api.publish(
    chain(start(), call, respond("{{ exchange.quote.body.price }}")),
  );
  const run = (await callHook(url, {})).headers.get("portico-run");

  const config = {
    role: (await api.post("/roles", { name: "Clerk", text: "Be brief." })).id,
    mission: (await api.post(`/pipelines/${pipeline}/missions`, { name: "Answer", text: "Answer." })).id,
    model: (await api.post("/models", provider.connection)).id,
    input: "Hello",
    output: "exchange.said",
    tools: [{ kind: "mcp", name: "remote", url: remote.url }],
  };
  const edits = [{ op: "add", node: { id: "agent", type: "agent", config }, after: "start" }];
  const { use } = await connect("full");
  const fresh = await use("simulate", { pipeline, edits, payload: {} });
  expect(fresh.body, fresh.text).toMatchObject({ status: "succeeded" });
  expect(fresh.body.steps[0]).toMatchObject({
    node: "call",
    status: "skipped",
    calls: [{ source: "placeholder" }],
  });
  expect((await use("simulate", { pipeline, run })).body.output).toBe(7);

  expect([remote.requests.length, provider.requests.length]).toEqual([1, 0]);
  expect((await use("list_runs", { pipeline })).body.items).toMatchObject([{ id: run }]);
});

test("a 64-bit integer passes both ways, and a large run is cut short", async () => {
  const { id: pipeline, url } = await cabinet.api.publish(chain(start(), respond("{{ input.body }}")));
  const headers = { authorization: `Bearer ${cabinet.apiKey}` };
  const id = 9007199254740993n;
  const simulated = await postTool(backend.url, "simulate", { pipeline, payload: { id } }, headers);
  expect(simulated.answer?.body.output).toEqual({ id });

  const rows = Array.from({ length: 5000 }, () => ({ note: "x".repeat(100) }));
  const run = (await callHook(url, { id, rows })).headers.get("portico-run");
  const { answer } = await postTool(backend.url, "get_run", { run }, headers);
  expect(answer?.body.input.body.id).toBe(id);
  expect(answer?.text).toContain("4997 more");
  expect(answer?.text.length).toBeLessThan(20_000);
});

test("a client of the newest protocol is served too", async () => {
  const { client, use } = await connectMcp(backend.url, cabinet.apiKey, {
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  onTestFinished(() => client.close());
  expect((await use("read_contracts", { types: ["filter"] })).text).toContain("when");
  expect((await use("get_run", { run: "none" })).refusal).toEqual({ status: 404, code: "not_found" });
});

test("a call needs a key, and can't come from another site's page", async () => {
  const authorization = `Bearer ${cabinet.apiKey}`;
  const statusOf = async (headers: Record<string, string>) =>
    (await postTool(backend.url, "list_pipelines", {}, headers)).status;
  expect(await statusOf({})).toBe(401);
  expect(await statusOf({ authorization, origin: "https://example.com" })).toBe(403);
  expect(await statusOf({ authorization, origin: backend.url })).toBe(200);
});
