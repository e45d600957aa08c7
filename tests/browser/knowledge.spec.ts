import { drawAgent, agentPrompts } from "../support/agent-pipelines";
import { documentOf, draw, drawStart } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { fixturePath } from "../support/knowledge";
import { latch } from "../support/latch";
import { callHook } from "../support/rest";
import { startModel } from "../support/stand-ins/model";
import type { Remote } from "../support/stand-ins/remote";

const remotes: Remote[] = [];
test.afterEach(() => Promise.all(remotes.splice(0).map((remote) => remote.close())));

test("a builder fills a knowledge base, and tries a question on it", async ({ page, cabinet: { api } }) => {
  const { id } = await api.post("/pipelines", { name: "Support" });
  await page.goto(`/pipelines/${id}/knowledge`);
  await expect(page.getByText("Let agents answer from your documents")).toBeVisible();
  await page.getByRole("button", { name: "New knowledge base" }).click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Help centre");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No files yet")).toBeVisible();

  // The uploads are held until their progress has been seen.
  const { released, release } = latch();
  await page.route("**/api/**", (route) => released.then(() => route.continue()));
  await page.locator("input[type=file]").setInputFiles(["scan.pdf", "handbook.pdf"].map(fixturePath));
  await expect(page.getByRole("progressbar", { name: "handbook.pdf" })).toBeAttached();
  release();
  await expect(page.getByRole("list", { name: "Uploads" })).toContainText("Run text recognition (OCR)");
  const passages = page.getByRole("list", { name: "Passages" }).getByRole("listitem");
  await expect(passages).toHaveCount(4);

  await page.getByRole("button", { name: "Paste text" }).click();
  await page.getByRole("textbox", { name: "Title" }).fill("Hours");
  await page.getByRole("textbox", { name: "Text" }).fill("Our <b>office</b> opens at nine.");
  await page.getByRole("button", { name: "Add text" }).click();
  await expect(passages).toHaveText([/Our <b>office<\/b> opens at nine\./]);

  await page.getByRole("textbox", { name: "Try a question" }).fill("Will the office refund my kettles?");
  await expect(passages.first()).toContainText("handbook.pdf · page 1");
  await expect(passages.first().locator("mark")).toHaveText(["Refunds", "kettle", "refunded", "office"]);

  await page.getByRole("button", { name: "Delete handbook.pdf" }).click();
  await page.getByRole("button", { name: "Delete file" }).click();
  await expect(passages).toHaveCount(1);
});

test("a base made in the inspector is searched by its agent, and the trace shows the passage", async ({
  page,
  cabinet: { api },
}) => {
  const search = { calls: [{ name: "search", input: { query: "refunding a kettle" } }] };
  const model = await startModel(({ results }) => (results.length > 0 ? "Within two weeks." : search));
  remotes.push(model);
  const connection = await api.post("/models", model.connection);
  const tools = [{ kind: "knowledge", name: "search", knowledge: "none" }];
  const agent = drawAgent(
    "agent",
    { model: connection.id, input: "Refunds?", tools },
    { next: draw("answer", "respond", {}) },
  );
  const document = documentOf(drawStart(agent, { reply: "sync" }));
  const { id } = await api.post("/pipelines", { name: "Support", document, ...agentPrompts });

  const editor = await EditorPage.open(page, id);
  await editor.select("Agent");
  await editor.inspector.getByRole("button", { name: "New knowledge base" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Name" }).fill("Help centre");
  await dialog.getByRole("button", { name: "Create" }).click();
  await dialog.locator("input[type=file]").setInputFiles(fixturePath("handbook.docx"));
  await expect(dialog.getByRole("list", { name: "Files" })).toContainText("4 passages");
  await dialog.getByRole("button", { name: "Done" }).click();

  const reply = await callHook(await editor.publish());
  await page.goto(`/runs/${reply.headers.get("portico-run")}?step=agent`);
  await page.getByRole("button", { name: "Tool · search" }).click();
  await expect(page.getByRole("list", { name: "Passages" })).toContainText("Shop handbook › Refunds");
});
