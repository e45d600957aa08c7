import type { PipelineNode } from "@/server/graph/document";
import { documentOf, draw, drawStart } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import type { RestClient } from "../support/rest";

const config = { url: "https://example.com/orders", auth: "bearer" };
const withCall = documentOf(drawStart(draw("call", "webhook_action", { ...config, token: "first-token" })));

async function savedNodes(api: RestClient, id: string): Promise<PipelineNode[]> {
  return (await api.get(`/pipelines/${id}`)).document.nodes;
}

async function savedTypes(api: RestClient, id: string): Promise<string[]> {
  return (await savedNodes(api, id)).map((node) => node.type);
}

test("a duplicate leaves the secret behind, and undo and redo take it away and bring it back", async ({
  page,
  cabinet: { api },
}) => {
  const { editor, id } = await EditorPage.create(page, api, withCall);

  await editor.menu("HTTP call", "Duplicate");
  await editor.expectLinks("Start → HTTP call", "Start → HTTP call 2");
  await editor.saved();
  const [, original, copy] = await savedNodes(api, id);
  expect(original?.config).toEqual({ ...config, token: { saved: true } });
  expect(copy?.config).toEqual(config);

  await editor.press("ControlOrMeta+z");
  await editor.expectLinks("Start → HTTP call");
  await page.getByRole("button", { name: "Redo" }).click();
  await editor.expectLinks("Start → HTTP call", "Start → HTTP call 2");
});

test("undo neither resends a typed secret nor loses it with a deleted node", async ({
  page,
  cabinet: { api },
}) => {
  const { editor, id } = await EditorPage.create(page, api, withCall);
  const sent: string[] = [];
  page.on("request", (request) => sent.push(request.postData() ?? ""));

  await editor.select("HTTP call");
  await editor.field("Label").fill("Report");
  await editor.field("Token").fill("second-token");
  await page.keyboard.press("Enter");
  await editor.saved();
  await editor.press("Delete");
  await editor.saved();
  await editor.press("ControlOrMeta+z", "ControlOrMeta+z");
  await editor.expectLinks("Start → HTTP call");
  await editor.saved();

  expect(sent.filter((body) => body.includes("second-token"))).toHaveLength(1);
  expect((await savedNodes(api, id))[1]?.config?.token).toEqual({ saved: true });
});

test("nodes are copied into another pipeline, without their secrets", async ({ page, cabinet: { api } }) => {
  const { editor: source } = await EditorPage.create(page, api, withCall);
  await source.add("Respond", { after: "HTTP call" });
  await source.saved();
  await source.press("ControlOrMeta+a", "ControlOrMeta+c");

  const { editor, id } = await EditorPage.create(page, api);
  await editor.select("Start");
  await page.keyboard.press("ControlOrMeta+v");
  await editor.expectLinks("Start → HTTP call", "HTTP call → Respond");
  await editor.saved();
  expect((await savedNodes(api, id))[1]?.config).toEqual(config);
});

test("a stale tab overwrites nothing, keeps its edit, and may take either draft", async ({
  page,
  context,
  cabinet: { api },
}) => {
  const { editor: first, id } = await EditorPage.create(page, api);
  // A tab reads the draft once more as it opens. If that came late, the tab wouldn't be stale.
  const tab = await context.newPage();
  const [second] = await Promise.all([EditorPage.open(tab, id), tab.waitForResponse(/pipelines\.get/)]);
  await first.add("Wait", { after: "Start" });
  await first.saved();

  await second.add("Respond", { after: "Start" });
  await expect(second.page.getByText("The two differ in Wait and Respond")).toBeVisible();
  await second.expectLinks("Start → Respond");
  expect(await savedTypes(api, id)).toEqual(["start", "wait"]);

  await second.page.getByRole("button", { name: "Replace it with mine" }).click();
  await second.saved();
  expect(await savedTypes(api, id)).toEqual(["start", "respond"]);

  await first.add("Set", { after: "Wait" });
  await page.getByRole("button", { name: "Load the newer draft" }).click();
  await first.expectLinks("Start → Respond");
  await first.press("ControlOrMeta+z");
  await first.expectLinks("Start → Wait", "Wait → Set");
});

test("an edit made just before its tab closes is saved", async ({ page: _, context, cabinet: { api } }) => {
  const { editor, id } = await EditorPage.create(await context.newPage(), api);
  // With its timers stopped, only closing can make the page save.
  await editor.add("Wait", { after: "Start" });
  await editor.saved();
  await editor.page.evaluate("window.setTimeout = () => 0");
  await editor.press("Delete");
  await expect(editor.saveState).toHaveText("Saving…");
  await editor.page.close();

  await expect.poll(() => savedTypes(api, id)).toEqual(["start"]);
});

test("edits made offline are saved on return, even if the tab was closed meanwhile", async ({
  page,
  context,
  cabinet: { api },
}) => {
  const { editor, id } = await EditorPage.create(await context.newPage(), api, withCall);
  await context.setOffline(true);
  await editor.add("Wait", { after: "HTTP call" });
  await expect(editor.saveState).toHaveText("Offline");
  await context.setOffline(false);
  await editor.saved();

  await context.setOffline(true);
  await editor.add("Respond", { after: "Wait" });
  await expect(editor.saveState).toHaveText("Offline");
  await editor.page.close();
  await context.setOffline(false);
  expect(await savedTypes(api, id)).not.toContain("respond");

  const reopened = await EditorPage.open(page, id);
  await reopened.expectLinks("Start → HTTP call", "HTTP call → Wait", "Wait → Respond");
  await reopened.saved();
  expect(await savedTypes(api, id)).toContain("respond");
});
