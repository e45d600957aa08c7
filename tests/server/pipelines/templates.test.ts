import { expect, test } from "vitest";
import { templates } from "@/server/pipelines/templates/registry";
import { needsModel } from "@/server/pipelines/templates/template";
import { useBackend } from "@/tests/support/backend";
import { callHook } from "@/tests/support/rest";

const backend = useBackend();

/** Each template's answer to its sample, and to the sample changed so as to take the other way. */
const expected: Record<string, { answer: object; change: object; then: object }> = {
  "route-orders": {
    answer: { order: "A-1042", total: 193.5, status: "held" },
    change: { count: 1 },
    then: { total: 64.5, status: "accepted" },
  },
  "triage-tickets": {
    answer: { subject: "Charged twice", team: "billing", answer_within_hours: 8 },
    change: { text: "Hello" },
    then: { team: "support" },
  },
  "clean-leads": {
    answer: { email: "buyer@example.com", domain: "example.com", message: "Please send me your prices." },
    change: { email: "buyer at example" },
    then: { error: expect.stringContaining("email") },
  },
  "total-invoice": {
    answer: { amounts: [79, 21], net: 100, total: 120 },
    change: { lines: [] },
    then: { amounts: [], total: 0 },
  },
  "quote-shipping": {
    answer: { carrier: "courier", price: 14 },
    change: { weight_kg: 1 },
    then: { carrier: "post", price: 7.5 },
  },
  "approve-refunds": {
    answer: { order: "A-1042", refund: "in review" },
    change: { amount: 5 },
    then: { refund: "granted" },
  },
};

test.each(templates.filter((template) => !needsModel(template) && !template.helper && !template.supply))(
  "$name publishes with no problem, and answers its sample",
  async ({ id, name, sample }) => {
    const { api } = await backend.createCabinet({ plan: "free" });
    const created = await api.post("/pipelines", { name, template: id });
    const { problems, receivers } = await api.post(`/pipelines/${created.id}/publish`, {
      message: "As it is",
    });
    expect(problems).toEqual([]);

    const { answer, change, then } =
      expected[id] ?? expect.unreachable("Say above what this template answers.");
    expect((await callHook(receivers[0].url, sample)).body).toEqual(answer);
    expect((await callHook(receivers[0].url, Object.assign({}, sample, change))).body).toMatchObject(then);
  },
);

test("the price bot comes with its calculator and their route, and without PRO neither is made", async () => {
  const wanted = { name: "Price bot", template: "ask-calculator" };
  const { api } = await backend.createCabinet();
  const { id } = await api.post("/pipelines", wanted);
  const { problems, receivers } = await api.post(`/pipelines/${id}/publish`, { message: "As it is" });
  expect(problems).toEqual([]);
  const answerTo = async (text: string) =>
    JSON.stringify((await callHook(receivers[0].url, { text })).body.answers);
  expect(await answerTo("Сколько стоят 200 футболок?")).toContain("200 × €9.50 = €1900.00");
  expect(await answerTo("Hello")).toContain("How many");

  const second = await api.post("/pipelines", wanted);
  expect((await api.post(`/pipelines/${second.id}/validate`)).problems).toEqual([]);
  const { items } = await api.get("/pipelines");
  expect(items.filter(({ name }: { name: string }) => name === "Price calculator")).toHaveLength(1);

  const free = (await backend.createCabinet({ plan: "free" })).api;
  expect((await free.request("POST", "/pipelines", wanted)).status).toBe(402);
  expect((await free.get("/pipelines")).items).toEqual([]);
});
