import { drawAgent, publishAgents } from "../support/agent-pipelines";
import { ordersDocument } from "../support/behaviour";
import { documentOf, draw, drawStart } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { callHook } from "../support/rest";
import { startModel, type Asked } from "../support/stand-ins/model";
import { startRemote, type Remote } from "../support/stand-ins/remote";

const remotes: Remote[] = [];
test.afterEach(() => Promise.all(remotes.splice(0).map((remote) => remote.close())));

test("the publish dialog names the runs that a new threshold sends another way", async ({
  page,
  cabinet: { api },
}) => {
  const remote = await startRemote(({ body }) => ({ body }));
  remotes.push(remote);
  const { id, url } = await api.publish(ordersDocument(remote.url, 100));
  const replies = await Promise.all(
    Array.from({ length: 50 }, (_, index) => callHook(url, { total: 4 * (index + 1) })),
  );
  const runs = replies.map(({ headers }) => headers.get("portico-run"));
  await expect
    .poll(async () => (await api.get(`/pipelines/${id}/runs?status=succeeded`)).items.length)
    .toBe(50);

  const publish = page.getByRole("button", { name: "Publish", exact: true });
  const diff = page.getByRole("region", { name: "Behaviour diff" });
  await EditorPage.open(page, id);
  await publish.click();
  await expect(diff.getByRole("status")).toHaveText("All 50 behave the same");

  await api.saveDraft(id, ordersDocument(remote.url, 88));
  await EditorPage.open(page, id);
  await publish.click();
  await expect(diff.getByRole("status")).toHaveText("47 of 50 behave the same");
  const listed = diff.getByRole("list", { name: "3 now take route review" }).getByRole("listitem");
  const ids = await listed.evaluateAll((items) => items.map((item) => item.dataset.run));
  expect(ids.sort()).toEqual(runs.slice(22, 25).sort());

  await listed.filter({ hasText: '{"total":92}' }).click();
  const published = page.getByRole("region", { name: "Published, version 1" });
  const draft = page.getByRole("region", { name: "Draft" });
  for (const side of [published, draft])
    await expect(side.getByRole("region", { name: "Step" })).toContainText("Order size");
  await expect(published.locator("[data-card=hold]")).toHaveAttribute("data-state", "unreached");
  await expect(draft.locator("[data-card=hold]")).toHaveAttribute("data-state", "succeeded");

  await page.keyboard.press("Escape");
  await expect(draft).toBeHidden();
  await page.getByRole("textbox", { name: "Message" }).fill("Review smaller orders");
  await page.getByRole("button", { name: "Publish version 2" }).click();
  await expect.poll(async () => (await api.get(`/pipelines/${id}`)).version).toBe(2);
  expect(remote.requests).toHaveLength(50);
});

test("a changed prompt is undecided until the builder has the model asked", async ({
  page,
  cabinet: { api },
}) => {
  const answer = ({ system, input }: Asked) =>
    system.includes("brief") && input === "Hello" ? "Hi" : "Good day";
  const model = await startModel(answer);
  remotes.push(model);
  const connection = await api.post("/models", model.connection);
  const respond = draw("answer", "respond", { body: "{{ exchange.agent }}" });
  const agent = drawAgent("agent", { model: connection.id, input: "{{ input.body }}" }, { next: respond });
  const { id, url } = await publishAgents(api, documentOf(drawStart(agent, { reply: "sync" })));
  for (const text of ["Hello", "Greetings"]) await callHook(url, text);
  await expect
    .poll(async () => (await api.get(`/pipelines/${id}/runs?status=succeeded`)).items.length)
    .toBe(2);
  const [mission] = (await api.get(`/pipelines/${id}/missions`)).items;
  await api.patch(`/missions/${mission.id}`, { text: "Be brief." });

  await EditorPage.open(page, id);
  await page.getByRole("button", { name: "Publish", exact: true }).click();
  const diff = page.getByRole("region", { name: "Behaviour diff" });
  await expect(diff).toContainText("2 need a live model call");
  expect(model.asked).toHaveLength(2);

  await diff.getByRole("button", { name: "Ask the model for 2 runs" }).click();
  await expect(diff.getByRole("status")).toHaveText("1 of 2 behaves the same");
  await expect(diff).toContainText("1 now gives another answer");
  await diff.getByRole("button", { name: '"Hello"' }).click();
  await expect(
    page.getByRole("region", { name: "Draft" }).getByRole("region", { name: "Step" }),
  ).toContainText("Hi");
  expect(model.asked).toHaveLength(4);
});
