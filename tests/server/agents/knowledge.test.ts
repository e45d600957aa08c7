import { describe, expect, test } from "vitest";
import { isBlocking } from "@/server/graph/problem";
import { listBases } from "@/server/knowledge/list";
import { listPassages } from "@/server/knowledge/list-passages";
import { searchBase } from "@/server/knowledge/search";
import { agentPrompts, drawAgent } from "@/tests/support/agent-pipelines";
import { connectModel, ended } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { documentOf, drawStart } from "@/tests/support/documents";
import { baseOf, createBase } from "@/tests/support/knowledge";
import { addMember } from "@/tests/support/people";
import { callHook, type Json } from "@/tests/support/rest";
import { drawRespond } from "@/tests/support/runs";

const backend = useBackend();

async function baseWith(...paragraphs: string[]) {
  const { api } = await backend.createCabinet();
  const base = await createBase(api);
  const file = await base.addText("notes", paragraphs.map((text, index) => `# ${index}\n${text}`).join("\n"));
  const found = async (question: string) => (await base.search(question)).items.map(({ text }: Json) => text);
  return { api, base, file, found };
}

describe("a search", () => {
  test("ranks one rare word above several common ones, and needs no other word to match", async () => {
    const common = Array.from({ length: 30 }, (_, index) => `Your order from our shop, number ${index}.`);
    const { found } = await baseWith(...common, "Vouchers expire after a year.");
    const texts = await found("Can I use a voucher for an order in the shop tomorrow?");
    expect(texts).toHaveLength(5);
    expect(texts[0]).toBe("Vouchers expire after a year.");
  });

  test.each([
    ["delivery", "We deliver on weekdays."],
    ["где моя посылка", "Вес посылок не ограничен."],
    ["ЧЕРНЫЕ", "Есть чёрный цвет."],
    ["exchange", "See returns/exchanges.Then write."],
    ["size", "Type <size> there."],
    ["office", "Our of\u00adﬁce is shut."],
    ["sku 4471", "Part SKU-4471 fits."],
  ])("for %j finds %j", async (question, text) => {
    const { found } = await baseWith("A contrast, and a part.", text);
    expect(await found(question)).toEqual([text.replace("\u00ad", "")]);
  });

  test("puts the word itself before its relatives, and says which words matched", async () => {
    const { base } = await baseWith("We deliver fast.", "Deliveries are free.", "Nothing here.");
    const { items, matched } = await base.search("delivery");
    expect(items.map(({ text }: Json) => text)).toEqual(["Deliveries are free.", "We deliver fast."]);
    expect(matched.toSorted()).toEqual(["Deliveries", "deliver"]);
  });

  test.each(["the and of", "' & | ! :* \\ %", "contract"])("for %j finds nothing", async (question) => {
    const { found } = await baseWith("The contrast of the day and the night.");
    expect(await found(question)).toEqual([]);
  });

  test("follows a file that is replaced or deleted, and sees no other base", async () => {
    const { api, base, found } = await baseWith("We open at nine.");
    await (await createBase(api)).addText("other", "We open at noon.");
    const file = await base.addText("notes", "We open at ten.");
    expect(await found("open")).toEqual(["We open at ten."]);
    expect((await api.get(`${base.path}/files`)).items).toMatchObject([{ id: file.id, passages: 1 }]);

    await api.delete(`/knowledge-files/${file.id}`);
    expect(await found("open")).toEqual([]);
  });
});

test("a file's passages are listed in order, page by page", async () => {
  const { api, file } = await baseWith("One.", "Two.", "Three.");
  const first = await api.get(`/knowledge-files/${file.id}/passages?limit=2`);
  const second = await api.get(`/knowledge-files/${file.id}/passages?limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ text }: Json) => text)).toEqual(["One.", "Two.", "Three."]);
  expect(second.next).toBeUndefined();
});

test("a closed canvas's knowledge opens only for those who may open the canvas", async () => {
  const { api, actor } = await backend.createCabinet();
  const base = await createBase(api);
  const file = await base.addText("notes", "We open at nine.");
  const { actor: builder } = await addMember(actor, "builder");
  const reads = [
    () => listBases(builder, { pipelineId: base.pipelineId }),
    () => searchBase(builder, { id: base.id, question: "open" }),
    () => listPassages(builder, { id: file.id }),
  ];
  for (const read of reads) expect((await read()).items).toHaveLength(1);

  await api.put(`/pipelines/${base.pipelineId}/access`, { closed: true, members: [] });
  for (const read of reads) await expect(read()).rejects.toMatchObject({ kind: "not_found" });
});

describe("an agent's knowledge", () => {
  const files = [
    { name: "faq.md", text: "# Repairs\nWe repair brakes for free.\n# Hours\nWe open at nine." },
  ];

  async function publishBot() {
    const { api } = await backend.createCabinet();
    const model = await connectModel(
      api,
      ({ results }) => results[0] ?? { calls: [{ name: "search", input: { query: "repairing a brake" } }] },
    );
    const tools = [{ kind: "knowledge", name: "search", knowledge: "help" }];
    const agent = drawAgent(
      "agent",
      { model: model.id, input: "Hello", tools },
      { next: drawRespond("{{ exchange.agent }}") },
    );
    const beside = { ...agentPrompts, knowledge: [{ id: "help", name: "Help", files }] };
    const pipeline = await api.publish(documentOf(drawStart(agent, {})), "Bot", beside);
    const basesOf = async (id: string) => (await api.get(`/pipelines/${id}/knowledge-bases`)).items;
    return { api, pipeline, basesOf, base: baseOf(api, (await basesOf(pipeline.id))[0].id) };
  }

  test("gives the model its passages, and the trace shows them", async () => {
    const { api, pipeline } = await publishBot();
    const run = await ended(api, (await callHook(pipeline.url)).body.run);
    expect(run.output).toContain("We repair brakes for free.");
    expect(run.step.calls[1].result).toEqual({
      passages: [{ file: "faq.md", heading: "Repairs", text: "We repair brakes for free." }],
    });
  });

  test("can't be deleted while it is published, nor used from another canvas", async () => {
    const { api, pipeline, base } = await publishBot();
    expect((await api.request("DELETE", base.path)).body.error.code).toBe("in_use");

    const { document } = await api.get(`/pipelines/${pipeline.id}`);
    const other = await api.post("/pipelines", { name: "Other", document });
    const { problems } = await api.post(`/pipelines/${other.id}/validate`);
    expect(problems).toContainEqual(
      expect.objectContaining({ code: "missing_reference", field: "tools.0.knowledge" }),
    );
  });

  test("is copied whole by a duplicate, and by name alone in an export", async () => {
    const { api, pipeline, base, basesOf } = await publishBot();
    const exported = await api.get(`/pipelines/${pipeline.id}/export`);
    expect(exported.knowledge).toEqual([{ id: base.id, name: "Help" }]);
    const imported = await api.post("/pipelines", {
      ...exported,
      knowledge: [{ ...exported.knowledge[0], copied: true }],
    });
    expect(await basesOf(imported.id)).toMatchObject([{ name: "Help", files: 0 }]);

    const copy = await api.post(`/pipelines/${pipeline.id}/duplicate`);
    await api.delete(`/pipelines/${pipeline.id}`);
    for (const { id } of [copy, imported])
      expect((await api.post(`/pipelines/${id}/validate`)).problems.filter(isBlocking)).toEqual([]);
    const [copied] = await basesOf(copy.id);
    expect((await baseOf(api, copied.id).search("opening")).items).toMatchObject([
      { text: "We open at nine." },
    ]);
  });
});
