import { expect } from "@playwright/test";
import { EditorPage } from "../support/editor";
import { botDocument, drawReceive, drawSend, portalsOf } from "../support/portals";
import { callHook } from "../support/rest";
import { hydrated, open, test } from "../support/service-fixtures";

test.use({ plan: "free" });

test("a cabinet pays through Checkout, publishes a portal, cancels, and keeps its mailbox", async ({
  page,
  cabinet: { api },
  portico,
  services: { stripe },
}) => {
  stripe.webhookUrl = `${portico.url}/api/stripe/webhook`;
  const portals = portalsOf(api);
  const lock = page.getByRole("heading", { name: "Portals and Routes are part of PRO" });
  const sending = { name: "Sender", document: botDocument(drawSend()) };

  async function endOf(hook: string, text: string) {
    const read = (run: string) => api.get(`/runs/${run}`);
    const { run } = (await callHook(hook, { text })).body;
    await expect.poll(async () => (await read(run)).status).toMatch(/succeeded|failed/);
    return read(run);
  }

  async function subscribe(): Promise<void> {
    await page.getByRole("link", { name: "Upgrade to PRO" }).click();
    await page.getByRole("button", { name: "Upgrade to PRO" }).click();
    await page.getByRole("button", { name: "Subscribe" }).click();
    await expect(page.getByRole("heading", { name: "This cabinet is on PRO" })).toBeVisible();
    await expect(page).toHaveURL(/\/settings\/billing$/);
  }

  await open(page, "/routes");
  await expect(lock).toBeVisible();
  expect((await api.request("POST", "/pipelines", sending)).status).toBe(402);
  await subscribe();

  const { id, editor } = await EditorPage.create(page, api, sending.document);
  const url = await editor.publish();
  const recipient = await api.publish(botDocument(drawReceive()));
  await portals.connect({ id }, recipient);
  expect((await endOf(url, "Kept for later")).status).toBe("succeeded");

  await open(page, "/settings/billing");
  await page.getByRole("button", { name: "Manage billing" }).click();
  await page.getByRole("button", { name: "Cancel the subscription" }).click();
  await expect(page.getByRole("heading", { name: "This cabinet is on Free" })).toBeVisible();
  await hydrated(page);
  await page.getByRole("link", { name: "Routes" }).click();
  await expect(lock).toBeVisible();
  await expect(page.getByText("1 route and 1 waiting message are kept")).toBeVisible();
  expect((await endOf(url, "Too late")).error.code).toBe("plan_required");

  await subscribe();
  expect((await endOf(recipient.url, "")).output).toEqual(["Kept for later"]);
});
