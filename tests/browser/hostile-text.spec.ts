import { documentOf, draw, drawStart } from "../support/documents";
import { expect, test, watchPolicy } from "../support/fixtures";
import { callHook } from "../support/rest";

const MARKUP = `<img src="data:," onerror="document.title = 'taken'"><a href="javascript:void 0">pay</a>`;

test("a customer's markup is shown as text, in the Inbox and in the trace", async ({ page, cabinet }) => {
  const approved = draw("done", "respond", {});
  const ask = draw("ask", "approval", { question: "{{ input.body.text }}" }, { approved });
  const { url } = await cabinet.api.publish(documentOf(drawStart(ask)));
  const { run } = (await callHook(url, { text: MARKUP })).body;

  for (const path of ["/inbox", `/runs/${run}?step=ask`]) {
    await page.goto(path);
    await expect(page.getByText(MARKUP).first()).toBeVisible();
    await expect(page.locator("img[onerror], a[href^=javascript]")).toHaveCount(0);
  }
});

// In a tab of its own, since the violation would fail a test that used `page`.
test("markup that did get into a page would run no script, and would be noticed", async ({ context }) => {
  const violations = await watchPolicy(context);
  const tab = await context.newPage();
  await tab.goto("/sign-in");
  await tab.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), MARKUP);

  await expect.poll(() => violations).toEqual([expect.stringContaining("script-src-attr")]);
  await expect(tab).not.toHaveTitle("taken");
});
