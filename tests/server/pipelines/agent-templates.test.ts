import { expect, test } from "vitest";
import { connectModel } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { visitorAt } from "@/tests/support/customers";
import type { Json, RestClient } from "@/tests/support/rest";
import { remoteFor, runsOf } from "@/tests/support/runs";

const backend = useBackend();

async function publish(api: RestClient, id: string) {
  const { problems, receivers } = await api.post(`/pipelines/${id}/publish`, { message: "As it is" });
  expect(problems).toEqual([]);
  return visitorAt(receivers[0].url);
}

test.each([
  ["classify-and-route", ["unconfigured url"]],
  ["support-bot", []],
])("in a cabinet with no model, %s lacks that and %j", async (template, others) => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const { id } = await api.post("/pipelines", { name: "Bot", template });
  const { problems } = await api.post(`/pipelines/${id}/validate`);
  expect(new Set(problems.map(({ code, field }: Json) => `${code} ${field}`))).toEqual(
    new Set(["missing_reference model", ...others]),
  );
});

test("Classify and route answers a question, and passes an order to the API", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  await connectModel(api, ({ system, input }) => {
    if (!system.includes("Choose `order`")) return "Try a city bike.";
    return input.includes("buy") ? "order" : "question";
  });
  const shop = await remoteFor();
  const { id, document, revision } = await api.post("/pipelines", {
    name: "Bot",
    template: "classify-and-route",
  });
  document.nodes.find((node: Json) => node.id === "order").config.url = shop.url;
  await api.put(`/pipelines/${id}/draft`, { document, revision });

  const visitor = await publish(api, id);
  expect((await visitor.send("Which bike?")).body.answers).toEqual(["Try a city bike."]);
  expect((await visitor.send("I'll buy it")).body.answers).toEqual([expect.stringContaining("Thank you")]);
  expect(shop.requests).toMatchObject([{ body: { message: "I'll buy it" } }]);
});

test("Support bot answers from its help pages, and hands the rest to the Inbox", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  await connectModel(api, ({ input, results: [found] }) => {
    if (found === undefined) return { calls: [{ name: "search_help", input: { query: input } }] };
    const [days] = /within 30 days/.exec(found) ?? [];
    return JSON.stringify({
      reply: days ?? "A colleague will answer.",
      needs_person: !days,
      summary: "Unicycles.",
    });
  });
  const { id } = await api.post("/pipelines", { name: "Bot", template: "support-bot" });
  const visitor = await publish(api, id);
  expect((await visitor.send("Can I return things?")).body.answers).toEqual(["within 30 days"]);

  const { run, answers } = (await visitor.send("Any unicycles?")).body;
  expect(answers).toEqual(["A colleague will answer."]);
  const approval = await runsOf(api).approvalOf(run);
  expect(approval.question).toContain("Any unicycles?");
  await api.post(`/approvals/${approval.id}`, { decision: "approved", comment: "Yes, two models." });
  await expect.poll(async () => (await visitor.texts()).at(-1)).toBe("Yes, two models.");
});
