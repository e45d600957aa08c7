import { describe, expect, test } from "vitest";
import { drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { chatDocument, drawChannel, visitorAt } from "@/tests/support/customers";
import { draw } from "@/tests/support/documents";
import { restClient } from "@/tests/support/rest";
import { drawRespond, runsOf, until } from "@/tests/support/runs";
import { afterRuns } from "./past-runs";

const backend = useBackend();

describe("with an agent", () => {
  async function classifier() {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api, ({ system, input }) =>
      input.includes("money") || (system.includes("generous") && input.includes("broken"))
        ? "refund"
        : "other",
    );
    const routes = [{ name: "refund", when: "exchange.agent == 'refund'" }];
    const router = draw(
      "pick",
      "router",
      { routes },
      { refund: drawRespond("refunded"), otherwise: drawRespond("thanks", "thank") },
    );
    const config = { model: model.id, input: "{{ input.body }}", choices: ["refund", "other"] };
    const made = await afterRuns(api, { ...drawAgent("agent", config, { next: router }), sample: "refund" }, [
      "money back",
      "it is broken",
      "hello",
    ]);
    const [mission] = (await api.get(`/pipelines/${made.id}/missions`)).items;
    return { ...made, model, reword: () => api.patch(`/missions/${mission.id}`, { text: "Be generous." }) };
  }

  test("a changed prompt leaves runs undecided, until the builder has the model asked", async () => {
    const { api, model, runs, diff, says, reword } = await classifier();
    expect(await says()).toBe("All 3 behave the same.");

    await reword();
    expect(await diff()).toMatchObject({
      same: 0,
      different: 0,
      undecided: 3,
      summary: "All 3 are undecided; 3 need a live model call.",
    });
    expect(model.asked).toHaveLength(3);

    const phrases = [];
    for (const run of runs)
      phrases.push((await api.post(`/runs/${run}/compare`, { live: true })).finding?.phrase);
    expect(phrases).toEqual([undefined, "now take route `refund`", undefined]);
    expect(model.asked).toHaveLength(6);
  });

  test("runs of an older prompt are the same on an unchanged draft, and the model is asked once for both sides", async () => {
    const { api, id, model, runs, says, reword } = await classifier();
    await reword();
    await api.post(`/pipelines/${id}/publish`, { message: "More generous" });
    expect(await says()).toBe("All 3 behave the same.");
    expect((await api.post(`/runs/${runs[1]}/compare`, { live: true })).finding).toBeUndefined();
    expect(model.asked).toHaveLength(4);
  });

  test("a conversation with memory and tools is the same, and a reworded reply is another message", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(
      api,
      ({ results }) => results[0] ?? { calls: [{ name: "time", input: {} }] },
    );
    const config = { model: model.id, tools: [{ kind: "time", name: "time" }] };
    const bot = chatDocument(drawAgent("agent", config, { next: drawChannel("{{ exchange.agent }}") }));
    const { id, url } = await publishAgents(api, bot);
    const visitor = visitorAt(url);
    for (const text of ["What time is it?", "And now?"]) await visitor.send(text);
    await until(async () => (await runsOf(api).list(id)).every(({ endedAt }) => endedAt));
    const diff = async () => (await api.post(`/pipelines/${id}/behaviour-diff`)).summary;
    expect(await diff()).toBe("All 2 behave the same.");

    const { document } = await api.get(`/pipelines/${id}`);
    document.nodes.at(-1).config.text = "It is {{ exchange.agent }}";
    await api.saveDraft(id, document);
    expect(await diff()).toBe("All 2 behave differently; 2 now send another message.");
    expect([model.asked.length, (await visitor.texts()).length]).toEqual([4, 4]);
  });

  test("a key that may only read can't spend tokens", async () => {
    const { api, runs } = await classifier();
    const { key } = await api.post("/api-keys", { name: "Reader", scope: "read" });
    const reader = restClient(backend.url, key);
    expect((await reader.request("POST", `/runs/${runs[0]}/compare`, {})).status).toBe(200);
    expect((await reader.request("POST", `/runs/${runs[0]}/compare`, { live: true })).status).toBe(403);
  });
});
