import { expect, test } from "vitest";
import { agentPrompts, drawAgent } from "@/tests/support/agent-pipelines";
import { connectModel, publishAgent } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { documentOf, drawStart } from "@/tests/support/documents";
import type { Json, RestClient } from "@/tests/support/rest";

const backend = useBackend();

async function published() {
  const { api } = await backend.createCabinet();
  const model = await connectModel(api, ({ system }) => system);
  const agent = await publishAgent(api, { model: model.id });
  const path = `/pipelines/${agent.id}`;
  const [[role], [mission]] = [(await api.get("/roles")).items, (await api.get(`${path}/missions`)).items];
  return { api, model, agent, path, role, mission };
}

async function faultyFields(api: RestClient, id: string): Promise<string[]> {
  const { problems } = await api.post(`/pipelines/${id}/validate`);
  return problems.map(({ code, field }: Json) => `${code} ${field}`);
}

test("a version keeps its texts, and a changed one is an unpublished change that shows in the diff", async () => {
  const { api, agent, path, role, mission } = await published();
  const original = `${role.text}\n\n${mission.text}`;

  await api.patch(`/roles/${role.id}`, { name: "Renamed" });
  expect((await api.get(path)).unpublished).toBe(false);
  await api.patch(`/roles/${role.id}`, { text: "You are a pirate." });
  expect((await api.get(path)).unpublished).toBe(true);
  expect((await api.get(`${path}/versions/1/diff`)).nodes.changed).toEqual([
    {
      id: "agent",
      type: "agent",
      changes: [{ field: "config.role_text", before: role.text, after: "You are a pirate." }],
    },
  ]);
  expect((await agent.ask()).output).toBe(original);

  await api.post(`${path}/publish`, { message: "Pirate" });
  expect((await api.get(path)).unpublished).toBe(false);
  expect((await agent.ask()).output).toContain("pirate");

  await api.post(`${path}/versions/1/republish`, { message: "Back" });
  expect((await agent.ask()).output).toBe(original);
  expect((await api.get(path)).unpublished).toBe(true);
  await api.patch(`/roles/${role.id}`, { text: role.text });
  expect((await api.get(path)).unpublished).toBe(false);
});

test("a copy shares the role and gets its own mission, and an export takes both to another cabinet", async () => {
  const { api, path, role, mission } = await published();
  const copy = await api.post(`${path}/duplicate`);
  const [copied] = (await api.get(`/pipelines/${copy.id}/missions`)).items;
  expect(copy.document.nodes[1].config).toMatchObject({ role: role.id, mission: copied.id });
  expect(copied.id).not.toBe(mission.id);
  expect(await faultyFields(api, copy.id)).toEqual([]);

  const other = (await backend.createCabinet()).api;
  const text = JSON.stringify(await api.get(`${path}/export`));
  await other.post("/pipelines/import", { text });
  const imported = await other.post("/pipelines/import", { text });
  expect(await faultyFields(other, imported.id)).toEqual(["missing_reference model"]);
  expect((await other.get("/roles")).items).toMatchObject([{ name: role.name, text: role.text }]);
});

test("what a published version uses can't be deleted, and what is missing or another's blocks publishing", async () => {
  const { api, model, role, mission } = await published();
  for (const path of [`/models/${model.id}`, `/roles/${role.id}`, `/missions/${mission.id}`]) {
    const { status, body } = await api.request("DELETE", path);
    expect([status, body.error.code]).toEqual([409, "in_use"]);
    expect(body.error.message).toContain('the published version of "Pipeline"');
  }

  const document = documentOf(
    drawStart(drawAgent("agent", { model: model.id, role: role.id, mission: mission.id, input: "Hi" })),
  );
  const neighbour = await api.post("/pipelines", { name: "Neighbour", document });
  expect(await faultyFields(api, neighbour.id)).toEqual(["missing_reference mission"]);
  const stranger = (await backend.createCabinet()).api;
  const stolen = await stranger.post("/pipelines", { name: "Stolen", document });
  expect(await faultyFields(stranger, stolen.id)).toEqual(
    ["role", "mission", "model"].map((field) => `missing_reference ${field}`),
  );

  const drafted = documentOf(drawStart(drawAgent("agent", { model: model.id, input: "Hi" })));
  const draft = await api.post("/pipelines", { name: "Draft", document: drafted, ...agentPrompts });
  await api.delete(`/missions/${draft.document.nodes[1].config.mission}`);
  const refused = await api.request("POST", `/pipelines/${draft.id}/publish`, { message: "First" });
  expect(refused.body.error.problems).toMatchObject([{ code: "missing_reference", field: "mission" }]);
});

test("a model's key is write-only, and stays with the origin that it was typed for", async () => {
  const { api, model, agent } = await published();
  const elsewhere = await connectModel(api);
  const path = `/models/${model.id}`;
  expect(await api.patch(path, { name: "Renamed", apiKey: "" })).toMatchObject({
    name: "Renamed",
    apiKey: { saved: true },
  });
  expect((await agent.ask()).status).toBe("succeeded");

  const moved = { id: model.id, baseUrl: elsewhere.connection.baseUrl };
  for (const [method, to] of [
    ["PATCH", path],
    ["POST", "/models/test"],
    ["POST", "/models/offered"],
  ] as const)
    expect((await api.request(method, to, moved)).body.error.problems).toMatchObject([{ field: "apiKey" }]);
  expect(elsewhere.requests).toEqual([]);

  expect(await api.patch(path, { apiKey: null })).not.toHaveProperty("apiKey");
  expect((await agent.ask()).error.message).toContain("needs an API key");
});

test.each([
  [{ provider: "openai", apiKey: "", baseUrl: "" }, "apiKey"],
  [{ apiKey: "two words" }, "apiKey"],
  [{ baseUrl: "" }, "baseUrl"],
  [{ baseUrl: "example.com/v1" }, "baseUrl"],
  [{ baseUrl: "https://example.com/v1?key=1" }, "baseUrl"],
])("a model with %j is refused at %s", async (changes, field) => {
  const { api } = await backend.createCabinet();
  const model = {
    name: "Model",
    provider: "openai-compatible",
    baseUrl: "https://example.com/v1",
    model: "small",
    ...changes,
  };
  expect((await api.request("POST", "/models", model)).body.error.problems).toMatchObject([{ field }]);
});
