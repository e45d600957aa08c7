import type { Page } from "@playwright/test";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import {
  botDocument,
  drawAsk,
  drawReceive,
  drawReply,
  drawSend,
  helperDocument,
  PORT,
  portalsOf,
} from "../support/portals";

const cardOf = (page: Page, { id }: { id: string }) => page.locator(`[data-card="${id}"]`);

test("depths are live, a message shows its fate and both runs, and a failed one is delivered again", async ({
  page,
  cabinet,
}) => {
  const portals = portalsOf(cabinet.api);
  const calculator = await portals.helper(drawReply("{{ int(input.text) }}"));
  const asker = await portals.bot(drawAsk());
  const mirror = await portals.mirror(calculator);
  await page.goto("/routes");
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  await expect(page.getByRole("status")).toHaveText("2 mirrors · 1 route");

  await cabinet.api.put(`/pipelines/${calculator.id}/paused`, { paused: true });
  const asking = await asker.start({ text: "<b>tea</b>" });
  await expect(cardOf(page, mirror)).toContainText("Waiting · 1");
  await cabinet.api.put(`/pipelines/${calculator.id}/paused`, { paused: false });
  await expect(cardOf(page, mirror)).toContainText("1 failed");

  await cardOf(page, mirror).locator("[data-title]").click();
  const message = page.getByRole("list", { name: "Messages" }).getByRole("listitem");
  await expect(message).toContainText(/Failed.*Question from Pipeline.*<b>tea<\/b>/);
  await expect(message.getByRole("link", { name: "Sender's run" })).toHaveAttribute(
    "href",
    `/runs/${asking}`,
  );
  await portals.republish(calculator, helperDocument(drawReply("5 euros")));
  await message.getByRole("button", { name: "Deliver again" }).click();
  await expect(message).toContainText(/Answered.*5 euros/);
  await message.getByRole("link", { name: "Recipient's run" }).click();
  await expect(page.getByRole("status", { name: "Run status" })).toContainText("Succeeded");
});

test("a route between data types is refused as it is drawn, and routes can be changed without the pointer", async ({
  page,
  cabinet,
}) => {
  const portals = portalsOf(cabinet.api);
  const sender = await portals.mirror(await portals.bot(drawSend()));
  const { id } = await cabinet.api.publish(botDocument(drawReceive({ port: "journal" })), "Report");
  const prompts = await portals.mirror(await portals.bot(drawReceive({ data_type: "prompt" })));
  await page.goto("/routes");
  await new EditorPage(page).drag(
    cardOf(page, sender).locator("[data-grip]"),
    cardOf(page, prompts).locator("[data-body]"),
    false,
  );
  await expect(page.getByText("This port carries text, and that one carries prompt.")).toBeVisible();
  await page.mouse.up();

  await page.getByRole("combobox", { name: "Find a mirror" }).fill("Report");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Add a route from" }).fill(PORT);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  const journal = await portals.mirror({ id }, "journal");
  await expect(page.locator("[data-to]")).toHaveAttribute("data-to", journal.id);
  await page.getByRole("button", { name: /^Remove the route from/ }).press("Enter");
  await expect(page.locator("[data-to]")).toHaveCount(0);
});

test("a canvas is closed from its header", async ({ page, cabinet }) => {
  const role = await cabinet.api.post("/roles", { name: "Pricing rules", text: "Never discount." });
  const { id } = await EditorPage.create(page, cabinet.api, helperDocument(drawReply("5")));
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Who can open it…" }).click();
  await page.getByRole("switch", { name: "Closed canvas" }).press("Space");
  await page.getByRole("combobox", { name: "Private roles" }).click();
  await page.getByRole("option", { name: "Pricing rules" }).click();
  await page.getByRole("heading", { name: "Who can open this canvas" }).click();
  await page.getByRole("button", { name: "Save" }).click();

  await expect(page.getByRole("main").getByText("Closed", { exact: true })).toBeVisible();
  expect(await cabinet.api.get(`/pipelines/${id}/access`)).toMatchObject({
    closed: true,
    roles: [{ id: role.id, private: true }],
  });
});

test.describe("on the Free plan", () => {
  test.use({ plan: "free" });

  test("Routes and the Portal node offer the upgrade, and the draft stays as it was", async ({
    page,
    cabinet,
  }) => {
    await page.goto("/routes");
    await expect(page.getByRole("link", { name: "Upgrade to PRO" })).toBeVisible();
    const { editor } = await EditorPage.create(page, cabinet.api);
    await editor.add("Portal", { after: "Start" });
    await expect(page.getByRole("dialog").getByRole("link", { name: "Upgrade to PRO" })).toBeVisible();
    await expect(editor.cards).toHaveCount(1);
  });
});
