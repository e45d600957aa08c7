import { test } from "../support/fixtures";
import { callHook } from "../support/rest";
test.use({ viewport: { width: 1440, height: 860 } });
test("look", async ({ page, cabinet }) => {
  test.setTimeout(200000);
  await page.goto("/pipelines");
  await page.screenshot({ path: "/tmp/l0.png" });
  const t = (await cabinet.api.get("/templates")).items;
  console.log(t.map((x: any) => x.id).join(" "));
  const ids = [];
  for (const x of t)
    ids.push((await cabinet.api.request("POST", "/pipelines", { name: x.name, template: x.id })).body.id);
  await page.goto("/pipelines");
  await page.screenshot({ path: "/tmp/l1.png" });
  await page.goto("/pipelines/" + ids[0]);
  await page.locator("[data-card]").nth(2).click();
  await page.waitForTimeout(1500);
  await page.screenshot({ path: "/tmp/l2.png" });
  const p = await cabinet.api.post(`/pipelines/${ids[0]}/publish`, { message: "x" });
  const r = await cabinet.api.post(`/pipelines/${ids[0]}/test`, { mode: "real", payload: t[0].sample });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/runs/" + r.run);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: "/tmp/l3.png" });
  await page.goto("/pipelines/" + ids.at(-1));
  await page.waitForTimeout(1500);
  await page.screenshot({ path: "/tmp/l4.png" });
});
