import { chain, respond, start } from "../support/chains";
import { expect, test } from "../support/fixtures";
import { callHook, type RestClient } from "../support/rest";

const check = { id: "check", type: "filter", label: "Old check", config: { when: "true" } };
const stamp = {
  id: "stamp",
  type: "set",
  label: "New stamp",
  config: { values: [{ key: "exchange.at", value: "{{ input.time }}" }] },
};

/** Version 1 checks and says "one". Version 2, which is also the draft, stamps and says "two". */
async function twoVersions(api: RestClient) {
  const { id, url } = await api.publish(chain(start(), check, respond("one")));
  await api.put(`/pipelines/${id}/draft`, { revision: 1, document: chain(start(), stamp, respond("two")) });
  await api.post(`/pipelines/${id}/publish`, { message: "Stamp instead" });
  return { id, answer: async () => (await callHook(url)).body };
}

test("a version is compared with the draft, on the canvas and field by field, and then loaded", async ({
  page,
  cabinet,
}) => {
  const { id, answer } = await twoVersions(cabinet.api);
  await page.goto(`/pipelines/${id}`);
  await expect(page.locator("[data-card=stamp]")).toBeVisible();
  await page.getByRole("link", { name: "Versions" }).click();
  await expect(page.getByText("No differences")).toBeVisible();

  await page.getByRole("button", { name: /^Version 1/ }).click();
  await expect(page.locator("[data-card=check]")).toHaveAttribute("data-state", "removed");
  await expect(page.locator("[data-card=stamp]")).toHaveAttribute("data-state", "added");
  await expect(page.locator("[data-card=answer]")).toHaveAttribute("data-state", "changed");
  await expect(page.locator("[data-from=start][data-to=check]")).toHaveAttribute("data-mark", "removed");
  const changed = page.getByRole("region", { name: "Respond" });
  await expect(changed.getByRole("deletion")).toHaveText("one");
  await expect(changed.getByRole("insertion")).toHaveText("two");

  await page.getByRole("button", { name: "Load into the editor" }).click();
  await page.getByRole("button", { name: "Replace the draft" }).click();
  await expect(page).toHaveURL(`/pipelines/${id}`);
  await expect(page.locator("[data-card=stamp]")).toHaveCount(0);
  await expect(page.locator("[data-card=check]")).toBeVisible();
  expect(await answer()).toBe("two");
});

test("a republished version goes live as a new one", async ({ page, cabinet }) => {
  const { id, answer } = await twoVersions(cabinet.api);
  await page.goto(`/pipelines/${id}/versions?version=1`);
  await page.getByRole("button", { name: "Republish" }).click();
  await page.getByRole("textbox", { name: "Message" }).fill("Undo the stamp");
  await page.keyboard.press("Enter");

  const newest = page.getByRole("navigation", { name: "History" }).getByRole("button").first();
  await expect(newest).toContainText(/Version 3.*Published.*from 1.*Undo the stamp/);
  await expect(newest).toHaveAttribute("aria-current", "true");
  expect(await answer()).toBe("one");
});
