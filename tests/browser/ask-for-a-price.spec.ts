import { ChatPanel } from "../support/chat";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { PORT } from "../support/portals";

async function addReceiver(editor: EditorPage, title: string): Promise<void> {
  await editor.select("Start");
  await editor.inspector.getByRole("button", { name: "Remove receiver" }).click();
  await editor.inspector.getByRole("button", { name: "Add receiver" }).click();
  await editor.page.getByRole("menuitem", { name: new RegExp(`^${title}`) }).click();
}

async function addPortal(editor: EditorPage, action: string): Promise<void> {
  await editor.add("Portal", { after: "Start" });
  await editor.inspector.getByRole("radiogroup", { name: "Action" }).getByText(action).click();
  await editor.inspector.getByLabel("Port", { exact: true }).fill(PORT);
}

test("a portal on each of two canvases, a route between their mirrors, and a price in Chat", async ({
  page,
  cabinet,
}) => {
  const { editor: calculator } = await EditorPage.create(page, cabinet.api, undefined, "Calculator");
  await addReceiver(calculator, "Portal");
  await calculator.inspector.getByLabel("Port", { exact: true }).fill(PORT);
  await addPortal(calculator, "Reply");
  await calculator.field("Message").fill("{{ int(input.text) * 12 }} euros");
  await calculator.publish();

  const { editor: bot } = await EditorPage.create(page, cabinet.api, undefined, "Bot");
  await addReceiver(bot, "Chat");
  await addPortal(bot, "Ask");
  await bot.field("Save as").fill("price");
  await bot.add("Channel", { after: "Portal" });
  await bot.field("Text").fill("That is {{ exchange.price }}.");
  await bot.saved();
  await bot.select("Portal");
  await expect(bot.inspector).toContainText(`No route leaves the port "${PORT}".`);
  await bot.inspector.getByRole("link", { name: "Open Routes" }).click();

  const routes = page.getByRole("application", { name: "Routes canvas" });
  const mirrors = routes.getByRole("group", { name: PORT });
  await expect(mirrors).toHaveCount(2);
  await expect(page.locator("[data-group]")).toHaveText(["Bot", "Calculator"]);
  await bot.drag(
    mirrors.filter({ hasText: "Asks" }).locator("[data-grip]"),
    mirrors.filter({ hasText: "replies" }).locator("[data-body]"),
  );
  await expect(page.getByRole("status")).toHaveText("2 mirrors · 1 route");

  await page.getByRole("complementary", { name: "Mirror" }).getByRole("link", { name: "Bot" }).click();
  await bot.select("Portal");
  await expect(bot.inspector.getByRole("list", { name: "Routes" })).toContainText(/To.*Calculator/);
  await expect(bot.inspector).not.toContainText("No route leaves");
  await (await ChatPanel.open(page)).ask("3", "That is 36 euros.");
});

test("the template makes both canvases and their route, and answers at once", async ({ page }) => {
  await page.goto("/routes");
  await page.getByRole("button", { name: "Try a bot and its calculator" }).click();
  const chat = await ChatPanel.open(page);
  await chat.ask("How much are 25 T-shirts?", "25 × €12.00 = €300.00");
});
