import { expect, onTestFinished, test } from "vitest";
import { providerNames, type ProviderName } from "@/server/graph/providers";
import { MAX_TURNS } from "@/server/proposals/requests/work";
import { tools } from "@/server/proposals/tools/registry";
import { useBackend } from "@/tests/support/backend";
import { latch } from "@/tests/support/latch";
import { ordersDocument, proposing, threshold } from "@/tests/support/proposals";
import { inOrder, startModel, type Script } from "@/tests/support/stand-ins/model";

const backend = useBackend();

async function ask(script: Script, provider?: ProviderName) {
  const { api } = await backend.createCabinet();
  const standIn = await startModel(script, { provider });
  onTestFinished(() => standIn.close());
  const { id: model } = await api.post("/models", standIn.connection);
  const { id: pipeline } = await api.publish(ordersDocument());
  const { id } = await api.post(`/pipelines/${pipeline}/change-requests`, {
    model,
    text: "Review above 500",
  });
  const read = () => api.get(`/change-requests/${id}`);
  async function ended() {
    await expect.poll(async () => (await read()).status).not.toBe("working");
    return read();
  }
  return { api, id, pipeline, standIn, ended };
}

test.each(providerNames)(
  "a model of %s mends what is refused, and ends with one proposal",
  async (provider) => {
    const script = inOrder(
      proposing(threshold("exchange.totl > 500")),
      proposing(threshold("exchange.total > 500")),
    );
    const { api, pipeline, standIn, ended } = await ask(script, provider);
    const request = await ended();

    expect(request, request.message).toMatchObject({
      status: "proposed",
      steps: [{}, { refusal: expect.stringContaining("exchange.totl") }, { title: "Making the proposal" }],
    });
    expect(standIn.asked[0]?.tools.map(({ name }) => name)).toEqual(tools.map(({ name }) => name));
    expect(standIn.asked[1]?.results.join()).toContain("exchange.total");
    // The script names another pipeline.
    expect((await api.get("/proposals")).items).toMatchObject([
      { id: request.proposalId, pipelineId: pipeline, via: "Stand-in", status: "open" },
    ]);
    expect((await api.get(`/pipelines/${pipeline}`)).unpublished).toBe(false);
  },
);

test("a model that never gets it right is stopped", async () => {
  const { api, standIn, ended } = await ask(() => proposing(threshold("(")));
  expect(await ended()).toMatchObject({
    status: "failed",
    message: expect.stringContaining("smaller change"),
  });
  expect(standIn.asked).toHaveLength(MAX_TURNS);
  expect((await api.get("/proposals")).items).toEqual([]);
});

test("a model's question, and a provider's failure, reach the builder", async () => {
  const asking = await ask(() => "Which total do you mean?");
  expect(await asking.ended()).toMatchObject({ status: "answered", message: "Which total do you mean?" });
  const failing = await ask(() => ({ status: 429 }));
  expect(await failing.ended()).toMatchObject({
    status: "failed",
    message: expect.stringContaining("Stand-in"),
  });
});

test("a request that was stopped proposes nothing", async () => {
  const { released, release } = latch();
  const { api, id, pipeline, standIn, ended } = await ask(async ({ input }) => {
    await released;
    return input === "Next" ? "Done" : proposing(threshold("true"));
  });
  await expect.poll(() => standIn.asked).toHaveLength(1);
  await api.post(`/change-requests/${id}/stop`);
  release();

  // A later request that has run its course has given the first one time to do the same.
  const model = (await api.get("/models")).items[0].id;
  const next = await api.post(`/pipelines/${pipeline}/change-requests`, { model, text: "Next" });
  await expect.poll(async () => (await api.get(`/change-requests/${next.id}`)).status).toBe("answered");
  expect((await ended()).status).toBe("stopped");
  expect((await api.get("/proposals")).items).toEqual([]);
});
