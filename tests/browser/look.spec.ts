import { expect } from "@playwright/test";
import { test, open } from "../support/service-fixtures";
import { hookDocument } from "../support/hooks";
import { callHook } from "../support/rest";
import { queryAt } from "../support/database-url";
test.use({ plan: "free", viewport: { width: 1280, height: 760 } });
test("look", async ({ page, portico, cabinet, anotherPage, services: { stripe, mail } }) => {
  test.setTimeout(280000);
  page.on("console", (m) => ["error", "warning"].includes(m.type()) && console.log(m.text().slice(0, 200)));
  const shot = async (p: any, n: string) => {
    await p.waitForTimeout(900);
    await p.screenshot({ path: `/tmp/web/${n}.png` });
  };
  const { url, id } = await cabinet.api.publish(
    hookDocument({}, ["set", { values: [{ key: "exchange.a", value: "{{ input.body.x.y }}" }] }]),
    "Refunds",
  );
  const { run } = (await callHook(url, { a: 1 })).body;
  await queryAt(portico.databaseUrl, "update cabinets set trial_ends_at = now() + '2 days'");
  await open(page, "/settings/billing");
  await shot(page, "trial");
  const sub = stripe.pay((await cabinet.api.post("/billing/checkout")).url);
  stripe.change(sub, { status: "past_due" });
  await cabinet.api.post("/billing/refresh");
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, "/settings/billing");
  await shot(page, "pastdue");
  await page.emulateMedia({ colorScheme: "light" });
  await open(page, "/settings/members");
  await page.getByRole("button", { name: "Invite someone" }).click();
  await page.getByLabel("Email").fill(cabinet.email);
  await page.getByRole("button", { name: "Invite", exact: true }).click();
  await shot(page, "invite");
  await page.setViewportSize({ width: 420, height: 760 });
  await open(page, "/settings/members");
  await shot(page, "mobile");
  const e = await portico.createCabinet();
  await portico.admin("grant-staff", "--email", e.email);
  await cabinet.api.put("/support-access", { minutes: 60 });
  const s = await anotherPage(e);
  await open(s, "/staff");
  await s.getByRole("button", { name: "Open its runs" }).click();
  await s.waitForURL(/runs/);
  await shot(s, "sruns");
  await s.goto(`/runs/${run}`);
  await shot(s, "strace");
  await s.goto(`/pipelines/${id}`);
  await s.locator("[data-card=start]").click();
  await shot(s, "seditor");
  const g = await anotherPage();
  await g.emulateMedia({ colorScheme: "dark" });
  await g.goto("/sign-in?error=email_taken");
  await shot(g, "signin");
});
