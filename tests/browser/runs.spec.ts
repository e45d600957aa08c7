import type { Page } from "@playwright/test";
import { documentOf, draw, drawSet, drawStart, type Drawn } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { callHook, type RestClient } from "../support/rest";
import { startRemote } from "../support/stand-ins/remote";

const answer = (body: string) => draw("answer", "respond", { body });
const divide = (by: string) => drawSet("divide", { share: `{{ 120 / ${by} }}` });

async function startRun(api: RestClient, next: Drawn, body: unknown = {}) {
  const pipeline = await api.publish(documentOf(drawStart(next)));
  const run: string = (await callHook(pipeline.url, body)).body.run;
  return { ...pipeline, run };
}

function traceOn(page: Page) {
  return {
    status: page.getByRole("status", { name: "Run status" }),
    details: page.getByRole("region", { name: "Step", exact: true }),
    value: (name: string) => page.getByRole("group", { name, exact: true }),
    step: (node: string) => page.locator(`[data-step=${node}]`),
    card: (node: string) => page.locator(`[data-card=${node}]`),
    press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
  };
}

test("a trace shows its path and a step's keys and attempts, and pins a result", async ({
  page,
  cabinet: { api },
}) => {
  const statuses = [503, 200];
  const remote = await startRemote(() => ({ status: statuses.shift(), body: { stock: 17 } }));
  const config = { url: remote.url, body: "{{ exchange.total }}", output: "exchange.reply" };
  const routes = { next: draw("call", "webhook_action", config), else: answer("small") };
  const filter = draw("large", "filter", { when: "exchange.total > 100" }, routes);
  const { id, run } = await startRun(api, drawSet("read", { total: "{{ input.body.n * 2 }}" }, filter), {
    n: 60,
  });
  const trace = traceOn(page);

  await page.goto("/runs");
  await page.getByRole("table", { name: "Runs" }).getByRole("link").click();
  await expect(trace.status).toHaveText("Succeeded");
  await expect(trace.card("call")).toHaveAttribute("data-state", "succeeded");
  await expect(trace.card("answer")).toHaveAttribute("data-state", "unreached");

  await trace.step("large").click();
  await page.keyboard.press("ArrowDown");
  await expect(trace.value("Keys that it reads")).toContainText("exchange.total: 120");
  await expect(trace.value("Result")).toContainText("stock: 17");
  await expect(page.getByRole("list", { name: "Attempts" })).toContainText(/Attempt 1.*503.*Attempt 2/);
  await expect(page).toHaveURL(`/runs/${run}?step=call`);

  await trace.press("Pin as the node’s sample");
  await expect(page.getByText("Pinned in the draft.")).toBeVisible();
  const { document } = await api.get(`/pipelines/${id}`);
  expect(document.nodes.find((node: Drawn) => node.id === "call").sample.body).toEqual({ stock: 17 });
  await remote.close();
});

test("a live trace follows decisions made in the Inbox and in the trace, and a cancel", async ({
  page,
  cabinet: { api },
}) => {
  const pause = draw("pause", "wait", { seconds: 3600 });
  const second = draw("again", "approval", { question: "Sure?" }, { approved: pause });
  const first = draw("ask", "approval", { question: "Refund {{ input.body.n }}?" }, { approved: second });
  const { run } = await startRun(api, first, { n: 40 });
  const trace = traceOn(page);
  await page.goto(`/runs/${run}`);
  await expect(trace.status).toHaveText("Waiting");

  const inbox = await page.context().newPage();
  await inbox.goto("/inbox");
  await expect(inbox.getByRole("link", { name: /^Inbox/ })).toContainText("1");
  const question = inbox.getByRole("article", { name: "Refund 40?" });
  await question.getByRole("textbox", { name: "Comment" }).fill("Receipt checked");
  await question.getByRole("button", { name: "Approve" }).click();
  await expect(question).toBeHidden();
  await inbox.close();

  await expect(trace.details).toContainText("Sure?");
  await trace.press("Approve");
  await expect(trace.card("pause")).toHaveAttribute("data-state", "waiting");
  await trace.press("Cancel run");
  await trace.press("Stop the run");
  await expect(trace.status).toHaveText("Cancelled");
  await expect(trace.card("pause")).toHaveAttribute("data-state", "stopped");
  await trace.step("ask").click();
  await expect(trace.value("Produced keys")).toContainText("Receipt checked");
});

test("a new question doesn't move the ones that are being read", async ({ page, cabinet: { api } }) => {
  const ask = draw("ask", "approval", { question: "Refund {{ input.body }}?" }, { approved: answer("done") });
  const { url } = await startRun(api, ask, 1);
  await page.goto("/inbox");
  await expect(page.getByRole("article")).toContainText("Refund 1?");

  await callHook(url, 2);
  await expect(page.getByRole("button", { name: "Show 1 new question" })).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(1);
  await page.getByRole("button", { name: "Show 1 new question" }).click();
  await expect(page.getByRole("article")).toContainText(["Refund 2?", "Refund 1?"]);
});

test("a failed run opens on its step, and is replayed with an edited payload", async ({
  page,
  cabinet: { api },
}) => {
  const { run } = await startRun(api, divide("input.body.n"), { n: 0 });
  const trace = traceOn(page);
  await page.goto(`/runs/${run}`);
  await expect(trace.details.getByRole("note")).toContainText("zero");

  await trace.press("Replay");
  const payload = page.getByRole("textbox", { name: "Payload" });
  await expect(payload).toContainText('"n": 0');
  await payload.fill('{"n": 4}');
  await page.getByRole("dialog").getByText("Real", { exact: true }).click();
  await expect(page.getByText("This is for real")).toBeVisible();
  await trace.press("Replay for real");

  await expect(trace.status).toHaveText("Succeeded");
  await trace.step("divide").click();
  await expect(trace.value("Produced keys")).toContainText("exchange.share: 30");
  await page.getByRole("link", { name: /^Replay of run/ }).click();
  await expect(page.getByRole("button", { name: "1 replay" })).toBeVisible();
});

test("resuming a failed run repeats only the call that failed", async ({ page, cabinet: { api } }) => {
  const statuses = [200, 400, 200];
  const remote = await startRemote(() => ({ status: statuses.shift() }));
  const ship = draw("ship", "webhook_action", { url: `${remote.url}/ship` });
  const { run } = await startRun(
    api,
    draw("pay", "webhook_action", { url: `${remote.url}/pay` }, { next: ship }),
  );
  const trace = traceOn(page);
  await page.goto(`/runs/${run}`);
  await expect(trace.status).toHaveText("Failed");

  await trace.press("Resume");
  await expect(trace.status).toHaveText("Succeeded");
  expect(remote.requests.map(({ path }) => path)).toEqual(["/pay", "/ship", "/ship"]);
  await remote.close();
});

test("nested turns are browsed, and lead to a child run and back", async ({ page, cabinet: { api } }) => {
  const receivers = [{ id: "in", kind: "subpipeline" }];
  const helper = await api.publish(
    documentOf(draw("start", "start", { receivers }, { next: divide("input.body") })),
  );
  const child = draw("child", "subpipeline", { pipeline: helper.id, payload: "{{ exchange.line }}" });
  const lines = draw("lines", "foreach", { items: "exchange.item", item: "exchange.line" }, { body: child });
  const orders = { ...draw("orders", "foreach", { items: "input.body" }, { body: lines }), label: "Orders" };
  const { run } = await startRun(api, orders, [
    [1, 2],
    [3, 4, 0],
  ]);
  const trace = traceOn(page);
  const [outer, inner] = [trace.value("Turns of Orders"), trace.value("Turns of For each")];
  const read = trace.value("Keys that it reads");

  await page.goto(`/runs/${run}`);
  await expect(trace.status).toHaveText("Failed");
  await expect(read).toContainText("exchange.line: 0");
  await outer.getByRole("button", { name: "Previous turn" }).click();
  await expect(read).toContainText("exchange.line: 1");
  await inner.getByRole("textbox", { name: "Turn" }).fill("2");
  await expect(read).toContainText("exchange.line: 2");
  await outer.getByRole("button", { name: "1 failed" }).click();
  await expect(read).toContainText("exchange.line: 0");

  await page.getByRole("link", { name: "Open the run that it started" }).click();
  await expect(trace.card("divide")).toHaveAttribute("data-state", "failed");
  await page.getByRole("link", { name: /^Started by run/ }).click();
  await expect(page).toHaveURL(`/runs/${run}`);
});

test("the list is live, and keeps its filters in the address", async ({ page, cabinet: { api } }) => {
  const { id, url } = await api.publish(documentOf(drawStart(divide("input.body.n"), { reply: "sync" })));
  const rows = page.getByRole("table", { name: "Runs" }).getByRole("link");
  await page.goto(`/pipelines/${id}/runs`);
  await expect(page.getByText("No runs yet")).toBeVisible();
  for (const n of [1, 0, 2]) await callHook(url, { n });
  await expect(rows).toHaveCount(3);

  await page.getByRole("combobox", { name: "Status" }).click();
  await page.getByRole("option", { name: "Failed" }).click();
  await expect(rows).toHaveCount(1);
  await expect(page).toHaveURL(/\?status=failed$/);
  await page.reload();
  await expect(page.getByRole("region", { name: "Errors" })).toContainText("1 100% of runs");
  await expect(rows).toHaveCount(1);

  await page.getByRole("combobox", { name: "Mode" }).click();
  await page.getByRole("option", { name: "Simulation" }).click();
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await expect(rows).toHaveCount(3);
});

test("Run test simulates the draft on the editor's canvas, and calls nobody", async ({
  page,
  cabinet: { api },
}) => {
  const remote = await startRemote();
  const body = { order: "{{ input.body.order }}", shop: "{{ input.headers.shop }}" };
  const call = draw("call", "webhook_action", { url: remote.url, body }, { next: answer("done") });
  await EditorPage.create(page, api, documentOf(drawStart(call)));
  const trace = traceOn(page);

  await trace.press("Run test");
  await page.getByRole("textbox", { name: "Payload" }).fill('{"order": 9007199254740993}');
  await trace.press("Add header");
  await page.getByRole("textbox", { name: "Name of header 1" }).fill("Shop");
  await page.getByRole("textbox", { name: "Value of header 1" }).fill("north");
  await trace.press("Simulate the draft");

  await expect(trace.status).toHaveText("Succeeded");
  await expect(trace.card("call")).toHaveAttribute("data-state", "skipped");
  await expect(trace.card("answer")).toHaveAttribute("data-state", "succeeded");
  await expect(trace.value("Answer")).toContainText('body: "done"');
  await trace.step("call").click();
  await expect(trace.value("Would have sent")).toContainText(/9007199254740993.*north/);
  await expect(trace.details.getByRole("note")).toContainText("placeholder");
  expect(remote.requests).toEqual([]);

  await page.getByRole("link", { name: "Open the full trace" }).click();
  await expect(page.getByRole("heading", { name: /^Run \w{8}$/ })).toBeVisible();
  await expect(trace.card("call")).toHaveAttribute("data-state", "skipped");
  await remote.close();
});
