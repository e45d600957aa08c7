import { readFile } from "node:fs/promises";
import { chain, respond, start } from "../support/chains";
import { expect, test } from "../support/fixtures";

test("a first pipeline is made from a template, is in the list after Back, and a second is numbered", async ({
  page,
}) => {
  await page.goto("/pipelines");
  await page.getByRole("button", { name: /^Route orders by size/ }).click();
  await expect(page.locator("[data-card=size]")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("row", { name: /Route orders by size Draft Webhook/ })).toBeVisible();

  await page.getByRole("button", { name: "Templates" }).click();
  await page.getByRole("button", { name: /^Route orders by size/ }).click();
  await expect(page.getByRole("textbox", { name: "Pipeline name" })).toHaveValue("Route orders by size 2");
});

test("a pipeline is found, paused, renamed, exported, deleted and imported", async ({ page, cabinet }) => {
  await cabinet.api.publish(chain(start(), respond("hello")), "Orders");
  await cabinet.api.post("/pipelines", { name: "Refunds" });
  const choose = async (name: string, action: string) => {
    await page.getByRole("button", { name: `Actions for ${name}` }).click();
    await page.getByRole("menuitem", { name: action }).click();
  };

  await page.goto("/pipelines");
  await choose("Orders", "Pause");
  await expect(page.getByRole("row", { name: /Orders Paused/ })).toBeVisible();
  await page.getByRole("searchbox").fill("ord");
  await expect(page.getByRole("link", { name: "Refunds" })).toHaveCount(0);
  await choose("Orders", "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("Big orders");
  await page.keyboard.press("Enter");

  const download = page.waitForEvent("download");
  await choose("Big orders", "Export");
  const exported = await readFile(await (await download).path(), "utf8");
  await choose("Big orders", "Delete");
  await page.getByRole("button", { name: "Delete pipeline" }).click();
  await expect(page.getByText("No name holds “ord”")).toBeVisible();

  await page.getByRole("button", { name: "Import" }).click();
  const upload = (text: string) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "saved.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await upload(exported.replace('"sync"', '"soon"'));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("async, sync");
  await upload(`\uFEFF${exported.replaceAll("\n", "\r\n")}`);
  await expect(page.locator("[data-card=answer]")).toBeVisible();
});
