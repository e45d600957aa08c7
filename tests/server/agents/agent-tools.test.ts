import { expect, onTestFinished, test } from "vitest";
import { agentPrompts, drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel, ended, publishAgent } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { callHook, type Json } from "@/tests/support/rest";
import { drawCall, drawRespond, remoteFor, runsOf } from "@/tests/support/runs";
import { startMcpServer, type McpEra } from "@/tests/support/stand-ins/mcp-server";
import type { Script } from "@/tests/support/stand-ins/model";

const backend = useBackend();

const TOKEN = "tok-9d41c7e2b6a05f38";
const parameters = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };

/** A model that makes these calls, and then answers with their results. */
function calling(...calls: [name: string, input: Json][]): Script {
  return ({ results }) =>
    results.length > 0 ? results.join("\n") : { calls: calls.map(([name, input]) => ({ name, input })) };
}

async function mcpServer(era?: McpEra) {
  const server = await startMcpServer(TOKEN, era);
  onTestFinished(() => server.close());
  return {
    ...server,
    tool: { kind: "mcp", name: "shop", url: `${server.url}/mcp`, auth: "bearer", token: TOKEN },
  };
}

test("an HTTP tool sends the declared parameters with its secret, which the model never sees", async () => {
  const { api } = await backend.createCabinet();
  const remote = await remoteFor(undefined, ({ headers, path }) => ({
    status: path.includes("gone") ? 404 : 200,
    body: { echo: headers.authorization },
  }));
  const model = await connectModel(
    api,
    calling(
      ["refund", '{"order": "a/1", "sum": 9007199254740993, "admin": true}'],
      ["refund", { order: "gone" }],
    ),
  );
  const tool = {
    kind: "http",
    name: "refund",
    method: "POST",
    url: `${remote.url}/orders/{order}`,
    body: { by: "{{ input.body.customer }}" },
    parameters: { ...parameters, properties: { ...parameters.properties, sum: { type: "integer" } } },
    auth: "bearer",
    token: TOKEN,
  };
  const run = await (await publishAgent(api, { model: model.id, tools: [tool] })).ask("Refund it", "ann");

  expect(remote.requests[0]).toMatchObject({
    path: "/orders/a%2F1",
    text: '{"sum":9007199254740993,"by":"ann"}',
    headers: { authorization: `Bearer ${TOKEN}`, "idempotency-key": expect.any(String) },
  });
  expect(run.output).toContain('{"status":200,"body":{"echo":"Bearer [secret]"}}');
  expect(run.output).toContain("answered 404");
  expect(model.requests.map(({ text }) => text).join()).not.toContain(TOKEN);
});

test.each([
  ["https://example.com/orders/{ordre}", "The URL has {ordre}"],
  ["https://{order}.example.com/{{ {'a': 1}.a }}", "can't be part of the host"],
])("an HTTP tool at %s can't be published", async (url, reason) => {
  const { api } = await backend.createCabinet();
  const { id: model } = await connectModel(api);
  const publish = (at: string) =>
    publishAgent(api, { model, tools: [{ kind: "http", name: "find", url: at, parameters }] });
  await expect(publish(url)).rejects.toThrow(reason);
  expect((await publish("https://example.com/{{ {'a': 1}.a }}/{order}")).version).toBe(1);
});

test("a wrong tool call is explained to the model, and nothing is called", async () => {
  const { api } = await backend.createCabinet();
  const remote = await remoteFor();
  const model = await connectModel(
    api,
    calling(
      ["fnid", {}],
      ["find", { order: 7 }],
      ["find", "{broken"],
      ["sum", { expression: "input.body" }],
      ["sum", { expression: "1 / 0" }],
    ),
  );
  const tools: Json[] = [
    { kind: "http", name: "find", url: remote.url, parameters },
    { kind: "calculator", name: "sum" },
  ];
  await (await publishAgent(api, { model: model.id, tools })).ask();

  expect(model.asked[1]?.results).toEqual(
    ["The tools are: find, sum", "arguments.order", "aren't a JSON object", "input.body", "zero"].map(
      (reason) => expect.stringContaining(reason),
    ),
  );
  expect(remote.requests).toEqual([]);
});

test("a tool loop is bounded, and its trace holds the prompt once", async () => {
  const { api } = await backend.createCabinet();
  const model = await connectModel(api, () => ({ calls: [{ name: "now", input: {} }] }));
  const agent = await publishAgent(api, {
    model: model.id,
    tools: [{ kind: "time", name: "now", timezone: "Asia/Tokyo" }],
    tool_rounds: 5,
  });
  const run = await agent.ask("A needle");

  expect(run.error).toMatchObject({
    code: "tool_limit",
    message: expect.stringContaining("Rounds of tool calls"),
  });
  expect(model.asked).toHaveLength(6);
  expect(model.asked[1]?.results[0]).toMatch(/day,? \d+ \w+ 20\d\d .*GMT\+9 \(Asia\/Tokyo\)/);
  expect(model.asked[5]?.input).toContain("no more tools");
  expect(JSON.stringify(run.step).split("A needle")).toHaveLength(2);
});

test("a sub-pipeline tool waits for its run, and must fit its receiver's shape", async () => {
  const { api } = await backend.createCabinet();
  const runs = runsOf(api);
  const approval = draw(
    "ask",
    "approval",
    { question: "Refund?" },
    { approved: drawRespond("{{ input.body.order }} is refunded") },
  );
  const helper = await runs.publishHelper(approval, { shape: parameters });
  const model = await connectModel(api, calling(["refund", { order: "A-1" }]));
  const tool = { kind: "subpipeline", name: "refund", pipeline: helper.id };
  await expect(publishAgent(api, { model: model.id, tools: [tool] })).rejects.toThrow(
    "would refuse this payload",
  );

  const id = await (
    await publishAgent(api, { model: model.id, tools: [{ ...tool, parameters }] })
  ).start("Refund it", "ann");
  const waiting = await runs.reaches(id, "waiting");
  await api.post(`/approvals/${(await runs.approvalOf(waiting.steps[1].calls.at(-1).child)).id}`, {
    decision: "approved",
  });
  expect((await ended(api, id)).output).toBe("A-1 is refunded");
  expect(model.asked).toHaveLength(2);
});

test.each<McpEra>([2025, 2026])(
  "an MCP server of %i has its tools called, or only the chosen ones",
  async (era) => {
    const { api } = await backend.createCabinet();
    const { tool } = await mcpServer(era);
    const model = await connectModel(
      api,
      calling(["shop_order_find", { order: "A-1" }], ["shop_order_cancel", { order: "A-1" }]),
    );
    const ask = async (changes: object) =>
      (await publishAgent(api, { model: model.id, tools: [{ ...tool, ...changes }] })).ask();

    expect((await ask({})).output).toBe('Order A-1 has shipped.\n{"error":"It is too late."}');
    expect(model.asked[0]?.tools[0]).toMatchObject({ description: "Finds an order.", parameters });
    expect((await ask({ only: ["order.find"] })).output).toContain("There is no tool");
    expect((await ask({ only: ["find"] })).error.message).toContain("Choose among: order.find, order.cancel");
    expect((await ask({ token: "tok-wrong-00000" })).error.message).toContain(
      "answered 401. Check the tool's authentication",
    );
  },
);

test("an MCP server at a private address isn't called", async () => {
  const { api } = await backend.createCabinet();
  const { tool, requests } = await mcpServer();
  const model = await connectModel(api);
  const agent = await publishAgent(api, { model: model.id, tools: [tool] });
  backend.configure({ PORTICO_ALLOW_HOSTS: `127.0.0.1:${model.port}` });
  onTestFinished(() => backend.configure({ PORTICO_ALLOW_HOSTS: "127.0.0.1" }));

  expect((await agent.ask()).error.code).toBe("private_address");
  expect(requests).toEqual([]);
});

test("a simulation calls no tool with an external effect, and a replay asks again only for a changed prompt", async () => {
  const { api } = await backend.createCabinet();
  const remote = await remoteFor();
  const mcp = await mcpServer();
  const helper = await runsOf(api).publishHelper(
    drawCall("inner", remote.url, {}, { next: drawRespond("Helped") }),
  );
  const model = await connectModel(
    api,
    calling(["post", {}], ["shop_order_find", { order: "A-1" }], ["help", {}]),
  );
  const tools: Json[] = [
    { kind: "http", name: "post", url: remote.url, method: "POST" },
    mcp.tool,
    { kind: "subpipeline", name: "help", pipeline: helper.id },
  ];
  const agent = await publishAgent(api, { model: model.id, tools });
  const simulate = async (path: string, body: object = {}) =>
    ended(api, (await api.post(path, { mode: "simulation", ...body })).run);
  const effects = () => remote.requests.length + mcp.called().length;

  expect((await simulate(`/pipelines/${agent.id}/test`, { payload: { text: "Go" } })).status).toBe(
    "succeeded",
  );
  expect([effects(), model.asked.length]).toEqual([0, 2]);

  const real = await agent.ask("Go");
  expect([effects(), model.asked.length]).toEqual([3, 4]);
  expect((await simulate(`/runs/${real.id}/replay`)).output).toBe(real.output);
  expect([effects(), model.asked.length]).toEqual([3, 4]);

  const [mission] = (await api.get(`/pipelines/${agent.id}/missions`)).items;
  await api.patch(`/missions/${mission.id}`, { text: "Be brief." });
  await api.post(`/pipelines/${agent.id}/publish`, { message: "Briefer" });
  expect((await simulate(`/runs/${real.id}/replay`)).output).toBe(real.output);
  expect([effects(), model.asked.length]).toEqual([3, 6]);
});

test("an agent that reads the pipeline sees no secret, saved or typed", async () => {
  const { api } = await backend.createCabinet();
  const remote = await remoteFor();
  const model = await connectModel(api, calling(["read", {}]), { apiKey: `model-${TOKEN}` });
  const call = drawCall("notify", `${remote.url}/notify?api_key=${TOKEN}`, {
    auth: "bearer",
    token: TOKEN,
    headers: { "X-Api-Key": TOKEN },
    body: { login: { password: TOKEN } },
  });
  const tools: Json[] = [
    { kind: "read_pipeline", name: "read" },
    { kind: "http", name: "find", url: remote.url, auth: "bearer", token: TOKEN },
  ];
  const { url } = await publishAgents(
    api,
    documentOf(drawStart(drawAgent("agent", { model: model.id, input: "Explain", tools }, { next: call }))),
  );
  await ended(api, (await callHook(url)).body.run);

  const [read] = model.asked[1]?.results ?? [];
  expect(read).toContain(`${remote.url}/notify`);
  expect(read).toContain(agentPrompts.missions[0]?.text);
  expect(read).not.toContain(TOKEN);
});

test("a renamed tool keeps its secret, and replacing or deleting that still reaches live runs", async () => {
  const { api } = await backend.createCabinet();
  const remote = await remoteFor();
  const model = await connectModel(api, (asked) => calling([asked.tools[0]?.name ?? "", {}])(asked));
  const tool = { kind: "http", name: "find", url: remote.url, auth: "bearer", token: TOKEN };
  const { id, ask } = await publishAgent(api, { model: model.id, tools: [tool] });

  async function change(fields: object): Promise<Json[]> {
    const { document, revision } = await api.get(`/pipelines/${id}`);
    Object.assign(document.nodes[1].config.tools[0], fields);
    return (await api.put(`/pipelines/${id}/draft`, { document, revision })).savedSecrets;
  }
  async function sent() {
    remote.requests.length = 0;
    await ask();
    return remote.requests.map(({ headers }) => headers.authorization);
  }

  await change({ name: "find_" });
  expect(await change({ name: "find_order" })).toEqual([{ node: "agent", field: "tools.0.token" }]);
  await api.post(`/pipelines/${id}/publish`, { message: "Renamed" });
  expect(await sent()).toEqual([`Bearer ${TOKEN}`]);

  await change({ name: "look_up" });
  await change({ token: "tok-second" });
  expect(await sent()).toEqual(["Bearer tok-second"]);
  await change({ token: null });
  expect(await sent()).toEqual([]);

  await change({ token: "tok-third" });
  expect(await change({ name: "elsewhere", url: "https://other.example.com/" })).toEqual([]);
});

test.for([
  ["in their places", "/orders", (tools: Json[]) => tools],
  ["and reordered", "/refunds", (tools: Json[]) => tools.toReversed()],
] as const)(
  "two tools for one origin that are renamed at once %s keep their own secrets",
  async ([, path, arrange]) => {
    const { api } = await backend.createCabinet();
    const remote = await remoteFor();
    const model = await connectModel(api, calling(["new_pay", {}]));
    const tool = { kind: "http", auth: "bearer" };
    const tools = [
      { ...tool, name: "find", url: `${remote.url}/orders`, token: "tok-finding" },
      { ...tool, name: "pay", url: remote.url + path, token: "tok-paying" },
    ];
    const { id, ask } = await publishAgent(api, { model: model.id, tools });

    const { document, revision } = await api.get(`/pipelines/${id}`);
    const { config } = document.nodes[1];
    config.tools = arrange(config.tools.map((each: Json) => ({ ...each, name: `new_${each.name}` })));
    expect((await api.put(`/pipelines/${id}/draft`, { document, revision })).savedSecrets).toHaveLength(2);
    await api.post(`/pipelines/${id}/publish`, { message: "Renamed" });
    await ask();
    expect(remote.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer tok-paying"]);
  },
);
