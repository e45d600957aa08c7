import type { Page } from "@playwright/test";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { latch } from "../support/latch";
import { connectMcp } from "../support/mcp-client";
import { change, ordersDocument, proposing, threshold } from "../support/proposals";
import { callHook } from "../support/rest";
import { inOrder, startModel } from "../support/stand-ins/model";

const reviewOf = (page: Page) => page.getByRole("region", { name: "Proposal", exact: true });

test("a proposal from the official MCP client is reviewed and accepted, and the published version stays", async ({
  page,
  cabinet,
  portico,
}) => {
  const { api } = cabinet;
  const { id: pipeline, url } = await api.publish(ordersDocument(), "Orders");
  await callHook(url, { total: 200 });

  await page.goto("/settings/api-keys");
  await page.getByRole("button", { name: "New API key" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Assistant");
  await dialog.getByRole("radio", { name: /^Propose/ }).click();
  await dialog.getByRole("button", { name: "Make the key" }).click();
  const lines = await dialog.getByRole("group", { name: /^the lines/ }).innerText();
  expect(lines).toContain(`${portico.url}/api/mcp`);

  const { client, use } = await connectMcp(portico.url, /Bearer ([^"]+)/.exec(lines)?.[1] ?? "");
  const propose = (when: string) =>
    use("propose_change", { pipeline, title: "Review less", edits: [threshold(when)] });
  expect((await use("read_contracts", { types: ["router"] })).text).toContain("routes");
  expect((await propose("exchange.totl > 500")).text).toContain("exchange.total");
  expect((await propose("exchange.total > 500")).isError).toBe(false);
  await client.close();

  await page.goto(`/pipelines/${pipeline}`);
  await page.getByRole("link", { name: "Proposals 1 open" }).click();
  const review = reviewOf(page);
  await expect(review.locator('[data-card="size"]')).toHaveAttribute("data-state", "changed");
  await expect(review.locator("ins")).toHaveText("exchange.total > 500");
  await expect(review).toContainText("no problems");
  await expect(review.getByRole("region", { name: "Behaviour diff" })).toContainText("otherwise");
  await review.getByRole("button", { name: "Accept into the draft" }).click();

  await expect(page).toHaveURL(`/pipelines/${pipeline}`);
  await expect(page.getByRole("link", { name: "Proposals", exact: true })).toBeVisible();
  const { version, document } = await api.get(`/pipelines/${pipeline}`);
  expect([version, document.nodes[2].config.routes[0].when]).toEqual([1, "exchange.total > 500"]);
  expect((await callHook(url, { total: 200 })).body).toEqual({ review: true });
});

test("an outdated proposal can't be accepted until it is updated, shows its problems, and is rejected", async ({
  page,
  cabinet: { api },
}) => {
  const { id } = await api.publish(ordersDocument());
  const propose = (title: string, edit: object) =>
    api.post(`/pipelines/${id}/proposals`, { title, edits: [edit] });
  const broken = await propose("<b>Broken</b>", threshold("exchange.totl > 5"));
  await api.post(`/proposals/${(await propose("Newer", change("review", { status: 202 }))).id}/accept`);

  await page.goto(broken.url);
  const review = reviewOf(page);
  const accept = review.getByRole("button", { name: "Accept into the draft" });
  await expect(review.getByRole("heading", { level: 2 })).toHaveText("<b>Broken</b>");
  await expect(review.getByRole("region", { name: "Problems" })).toContainText("exchange.totl");
  await expect(accept).toBeDisabled();
  await review.getByRole("button", { name: "Update the proposal" }).click();
  await expect(accept).toBeEnabled();

  await review.getByRole("button", { name: "Reject" }).click();
  await page.getByLabel("Reason").fill("It has a typo");
  await page.keyboard.press("Enter");
  await expect(review).toContainText(/rejected it .*: It has a typo/);
});

test("asking for a change shows the model's progress, and ends at the review", async ({
  page,
  cabinet: { api },
}) => {
  const { released, release } = latch();
  const script = inOrder(
    proposing(threshold("exchange.totl > 500")),
    proposing(threshold("exchange.total > 500")),
  );
  const model = await startModel(async (asked) => {
    if (asked.results.length > 0) await released;
    return script(asked);
  });
  await api.post("/models", model.connection);
  await EditorPage.create(page, api, ordersDocument());

  await page.getByRole("button", { name: "Ask for a change" }).click();
  await page.getByLabel("What should change?").fill("Review only orders above 500");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("log", { name: "Progress" })).toContainText(
    /Sent back to mend.*exchange\.totl/,
  );
  release();

  await expect(reviewOf(page).getByRole("heading", { level: 2 })).toHaveText("Review orders above 500");
  await expect(reviewOf(page)).toContainText("Stand-in, for");
  expect(model.asked[0]?.input).toBe("Review only orders above 500");
  await model.close();
});

test("the reference finds a call, and shows its curl line and its fields", async ({ page, portico }) => {
  await page.goto("/settings/api-reference");
  await page.getByLabel("Find a call").fill("post proposals suggests");
  await page.getByRole("button", { name: /\/pipelines\/\{id\}\/proposals/ }).click();
  await expect(page.getByRole("group", { name: "the curl line" })).toContainText(
    `curl -X POST "${portico.url}/api/v1/pipelines/ID/proposals"`,
  );
  await expect(page.getByRole("table", { name: "Takes" })).toContainText("edits");
});
