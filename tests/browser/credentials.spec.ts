import { expect, test } from "../support/fixtures";

test("a credential is saved, is never shown again, and is deleted", async ({ page }) => {
  await page.goto("/credentials");
  await page.getByRole("button", { name: "New credential" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Orders API");
  await page.getByLabel("Origin").fill("api.example.com");
  await page.getByLabel("Token", { exact: true }).fill("very-secret");
  await page.keyboard.press("Enter");
  await expect(page.getByText("This isn't a web address.")).toBeVisible();
  await page.getByLabel("Origin").fill("https://api.example.com/v1");
  await page.keyboard.press("Enter");
  await expect(
    page.getByRole("row", { name: /Orders API Bearer token https:\/\/api.example.com No/ }),
  ).toBeVisible();

  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByRole("button", { name: "Edit Orders API" }).click();
  await expect(page.getByPlaceholder("saved — type to replace")).toHaveValue("");
  expect(await page.content()).not.toContain("very-secret");
  await page.getByRole("button", { name: "Cancel" }).click();

  await page.getByRole("button", { name: "Delete Orders API" }).click();
  await page.getByRole("button", { name: "Delete credential" }).click();
  await expect(page.getByText("No credentials yet")).toBeVisible();
});
