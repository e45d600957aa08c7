import { expect, test } from "vitest";
import { isBlocking } from "@/server/graph/problem";
import { setPlan } from "@/server/billing/set-plan";
import { agentPrompts, drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel, publishAgent } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { draw } from "@/tests/support/documents";
import {
  botDocument,
  drawAsk,
  drawReceive,
  drawReply,
  drawSend,
  helperDocument,
  PORT,
  portalsOf,
} from "@/tests/support/portals";
import { callHook } from "@/tests/support/rest";
import { until } from "@/tests/support/runs";

const backend = useBackend();

const tools = [{ kind: "portal", name: "ask_price", port: PORT }];

test("an agent asks through a portal, in its customer's conversation, and hears of a missing route", async () => {
  const { api, id: cabinet } = await backend.createCabinet();
  const portals = portalsOf(api);
  const model = await connectModel(api, ({ results }) =>
    results.length > 0 ? JSON.stringify(results) : { calls: [{ name: "ask_price", input: { text: "tea" } }] },
  );
  const agent = await publishAgent(api, { model: model.id, tools, memory: false });
  expect((await agent.ask()).output).toContain("No route leaves the port");
  expect(model.asked[0]?.tools[0]?.description, "with none written, it names the port").toContain(PORT);

  await portals.connect(
    agent,
    await portals.helper(drawReply("{{ input.text }} costs 5 for {{ input.conversation }}")),
  );
  expect((await agent.ask("How much?", "first")).output).toContain(`tea costs 5 for ${agent.id}/hook/first`);

  await setPlan({ cabinet, plan: "free" });
  const { problems } = await api.post(`/pipelines/${agent.id}/validate`);
  expect(problems.filter(isBlocking)).toMatchObject([{ code: "plan_required", field: "tools.0.kind" }]);
  expect((await api.request("POST", `/pipelines/${agent.id}/duplicate`, {})).status).toBe(402);
});

test("a role passes through a prompt port, and instructs the agent on the other side", async () => {
  const { api } = await backend.createCabinet();
  const portals = portalsOf(api);
  const model = await connectModel(api, () => "Done");
  const prompt = { data_type: "prompt" };
  const agent = (instructions: string) =>
    drawAgent("agent", { model: model.id, input: "Hello", instructions });
  const woken = await publishAgents(api, helperDocument(agent("input.text"), prompt));
  const polled = await publishAgents(api, botDocument(drawReceive(prompt, agent("exchange.message.text"))));

  const role = await api.post("/roles", { name: "Pirate", text: "Speak like a pirate." });
  const next = drawSend({ ...prompt, text: "{{ exchange.role }}" });
  const brain = await portals.bot(draw("role", "role", { role: role.id, output: "exchange.role" }, { next }));
  await portals.connect(brain, woken);
  await portals.connect(brain, polled);
  await brain.call();
  await callHook(polled.url);

  await until(() => model.asked.length === 2);
  for (const { system } of model.asked) expect(system).toContain("Speak like a pirate.");
  const plain = await api.post("/pipelines", {
    name: "Plain",
    document: helperDocument(agent("input.text")),
    ...agentPrompts,
  });
  expect((await api.post(`/pipelines/${plain.id}/validate`)).problems).toMatchObject([
    { code: "type_mismatch" },
  ]);
});

test("a helper that picks up many messages in one run remembers each customer apart", async () => {
  const { api } = await backend.createCabinet();
  const portals = portalsOf(api);
  const model = await connectModel(
    api,
    ({ messages }) =>
      JSON.stringify(messages)
        .match(/item-\d/g)
        ?.join(" ") ?? "",
  );
  const next = drawReply("{{ exchange.agent }}");
  const each = drawAgent("agent", { model: model.id, input: "{{ exchange.message.text }}" }, { next });
  const helper = await publishAgents(api, botDocument(drawReceive({}, each)));
  const asker = await portals.bot(drawAsk());
  await portals.connect(asker, helper);

  const runs: string[] = [];
  for (const [index, customer] of ["first", "second", "first"].entries()) {
    runs.push((await portals.reaches(await asker.start({ text: `item-${index}`, customer }), "waiting")).id);
  }
  await callHook(helper.url, { customer: "operator" });
  const heard = await Promise.all(runs.map(async (run) => (await portals.reaches(run, "succeeded")).output));
  expect(heard.map((text) => [...new Set(text.split(" "))])).toEqual([
    ["item-0"],
    ["item-1"],
    ["item-0", "item-2"],
  ]);
});
