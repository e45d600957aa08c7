import { queryAt } from "../support/database-url";
import { documentOf, draw, drawSet, drawStart, type Drawn } from "../support/documents";
import { EditorPage, middleOf } from "../support/editor";
import { expect, test } from "../support/fixtures";

const respond = () => draw("answer", "respond", { body: "Thanks" });
const line = documentOf(drawStart(drawSet("total", { total: 1 }, respond()), { reply: "sync" }));

test("nodes are added on a link, by right click and from the catalogue, and deleting closes the gap", async ({
  page,
  cabinet,
}) => {
  const { editor } = await EditorPage.create(page, cabinet.api, line);

  const onLink = await middleOf(editor.canvas.locator("[data-to=answer]"));
  await page.mouse.move(onLink.x, onLink.y);
  await expect(page.getByRole("button", { name: "Delete this link" })).toBeVisible();
  await page.mouse.move(0, 0);
  await expect(page.getByRole("button", { name: "Delete this link" })).toBeHidden();
  await page.mouse.move(onLink.x, onLink.y);
  await page.getByRole("button", { name: "Add a node on this link" }).click();
  await editor.pick("Wait");
  await expect(editor.card("Wait")).toContainText("Needs setup");
  await editor.menu("Set", "Add a node before");
  await editor.pick("Filter");
  await editor.expectLinks("Start → Filter", "Filter → Set", "Set → Wait", "Wait → Respond");

  await editor.press("Escape");
  await page.getByRole("button", { name: "Add a node", exact: true }).click();
  await editor.press("1");
  await page.getByRole("combobox", { name: "Search the catalogue" }).fill("approval");
  await editor.drag(
    page.getByRole("option"),
    page.getByRole("button", { name: "Add a node at else of Filter" }),
  );
  await expect.poll(() => editor.links()).toContain("Filter:else → Approval");

  await editor.press("Delete", "1");
  await editor.select("Wait");
  await editor.select("Filter", { modifiers: ["Shift"] });
  await editor.press("Delete");
  await editor.expectLinks("Start → Set", "Set → Respond");
});

test("a link is drawn by dragging, and one that would break the tree is refused with its reason", async ({
  page,
  cabinet,
}) => {
  const loose = draw("pause", "wait", { seconds: 1 });
  const { editor, id } = await EditorPage.create(page, cabinet.api, {
    ...line,
    nodes: [...line.nodes, ...documentOf(loose).nodes],
  });
  await expect(editor.card("Wait")).toContainText("Not connected");

  await editor.drag(editor.output("Respond"), editor.card("Set"), false);
  await expect(page.getByText("That would make a cycle")).toBeVisible();
  await page.mouse.up();
  await editor.drag(editor.output("Wait"), editor.card("Respond"));
  await expect(page.getByText("That node already has a parent")).toBeVisible();
  await editor.drag(editor.output("Set"), editor.card("Wait"));
  await editor.expectLinks("Start → Set", "Set → Respond", "Set → Wait");
  await expect(editor.canvas.locator("[data-to=pause]")).toHaveText("2");

  await editor.menu("Wait", "Run earlier");
  await expect(editor.canvas.locator("[data-to=pause]")).toHaveText("1");
  await editor.saved();
  const { document } = await cabinet.api.get(`/pipelines/${id}`);
  expect(document.links.map(({ to }: { to: string }) => to)).toEqual(["total", "pause", "answer"]);
});

test("a marquee selects nodes that then move together, and tidying lays them out again", async ({
  page,
  cabinet,
}) => {
  const { editor } = await EditorPage.create(page, cabinet.api, line);
  const middles = () =>
    Promise.all(
      ["Start", "Set", "Respond"].map((title) => middleOf(editor.card(title).locator("[data-body]"))),
    );
  const heights = async () => (await middles()).map(({ y }, _, all) => Math.round(y - (all[0]?.y ?? 0)));
  const [set, last] = [await middleOf(editor.card("Set")), await middleOf(editor.card("Respond"))];

  await page.keyboard.down("Shift");
  await page.mouse.move(set.x, set.y - 100);
  await page.mouse.down();
  await page.mouse.move(last.x, last.y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await expect(page.getByText("2 nodes selected")).toBeVisible();

  await editor.drag(editor.card("Set"), { x: set.x, y: set.y + 160 });
  await editor.saved();
  await page.reload();
  await expect.poll(heights).toEqual([0, 160, 160]);
  await page.getByRole("button", { name: "Tidy up" }).click();
  await expect.poll(heights).toEqual([0, 0, 0]);
});

test("nodes are added on empty canvas, which the wheel pans and zooms", async ({ page, cabinet }) => {
  const { editor } = await EditorPage.create(page, cabinet.api);
  const start = await middleOf(editor.card("Start"));

  await editor.drag(editor.output("Start"), { x: start.x - 400, y: start.y + 200 });
  await editor.pick("Wait");
  await page.mouse.click(start.x - 400, start.y - 200, { button: "right" });
  await page.getByRole("menuitem", { name: "Add a node here" }).click();
  await editor.pick("Respond");
  await editor.expectLinks("Start → Wait");
  await expect(editor.card("Respond")).toContainText("Not connected");

  const before = await middleOf(editor.card("Start"));
  await page.mouse.move(start.x, start.y + 100);
  await page.mouse.wheel(0, 40);
  await expect.poll(async () => (await middleOf(editor.card("Start"))).y).toBeLessThan(before.y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 40);
  await expect(page.getByRole("button", { name: "reset zoom" })).not.toHaveText("100%");
});

test("the keyboard alone finds, adds, disconnects and connects nodes", async ({ page, cabinet }) => {
  const { editor } = await EditorPage.create(page, cabinet.api, line);

  await editor.press("ArrowRight", "ArrowRight", "a");
  await editor.pick("Filter");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+C");
  await editor.expectLinks("Start → Set", "Set → Filter");

  await page.keyboard.press("ControlOrMeta+f");
  await editor.pick("Filter");
  await page.keyboard.press("c");
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await editor.expectLinks("Start → Set", "Set → Filter", "Filter:else → Respond");

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await expect(editor.field("Key", "Value 1")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(editor.canvas).toBeFocused();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Connect to…");
});

test("a problem blocks publishing, and choosing it leads to its field", async ({ page, cabinet }) => {
  const call = draw("call", "webhook_action", { url: "https://example.com/{{ exchange.totl }}" });
  const { editor } = await EditorPage.create(
    page,
    cabinet.api,
    documentOf(drawStart(drawSet("total", { total: 1 }, call))),
  );
  await expect(editor.card("HTTP call")).toContainText("1 problem");

  await page.getByRole("button", { name: "Publish", exact: true }).click();
  await page.getByRole("textbox", { name: "Message" }).fill("First version");
  await expect(page.getByRole("button", { name: "Publish version 1" })).toBeDisabled();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /exchange\.totl/ })
    .click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(editor.field("URL")).toBeFocused();

  await page.getByRole("button", { name: /^Problems/ }).click();
  const panel = page.getByRole("complementary", { name: "Problems" });
  await panel.getByRole("button", { name: /exchange\.totl/ }).click();
  await expect(editor.field("URL")).toBeFocused();
  await editor.field("URL").fill("https://example.com/{{ exchange.total }}");
  await expect(panel).toContainText("No problems");

  await editor.publish();
  await expect(page.getByText("Published v1")).toBeVisible();
  await editor.field("Label").fill("Report");
  await expect(page.getByText("Unpublished changes")).toBeVisible();
});

test("the header renames, pauses and exports a pipeline", async ({ page, cabinet }) => {
  const { id } = await cabinet.api.publish(line);
  await EditorPage.open(page, id);

  await page.getByRole("textbox", { name: "Pipeline name" }).fill("Refunds");
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Pause" }).click();
  await expect(page.getByText("Paused")).toBeVisible();
  await expect
    .poll(() => cabinet.api.get(`/pipelines/${id}`))
    .toMatchObject({ name: "Refunds", paused: true });

  await page.getByRole("button", { name: "More actions" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Export as JSON" }).click();
  expect((await download).suggestedFilename()).toBe("Refunds.json");
});

test("a node that is found in a large pipeline is brought into view and drawn in full", async ({
  page,
  cabinet,
}) => {
  let chain: Drawn = { ...respond(), label: "Last word" };
  for (let index = 0; index < 150; index++) chain = drawSet(`n${index}`, { n: index }, chain);
  const { editor } = await EditorPage.create(page, cabinet.api, documentOf(drawStart(chain)));
  await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();

  await page.getByRole("button", { name: "Find a node" }).click();
  await editor.pick("last");
  await expect(editor.card("Last word")).toBeInViewport();
  await expect(editor.field("Label")).toHaveValue("Last word");
});

test("a viewer can look at every node, and change nothing", async ({ page, cabinet, portico }) => {
  const { id, revision } = await cabinet.api.post("/pipelines", { name: "Orders", document: line });
  await queryAt(portico.databaseUrl, `update members set role = 'viewer' where cabinet_id = '${cabinet.id}'`);
  const editor = await EditorPage.open(page, id);
  await expect(page.getByText("View only")).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Publish|Add a node|Undo)/ })).toHaveCount(0);

  await editor.select("Set");
  await expect(editor.field("Key", "Value 1")).not.toBeEditable();
  await editor.press("Delete", "ControlOrMeta+d", "Shift+C");
  await editor.expectLinks("Start → Set", "Set → Respond");
  expect(await cabinet.api.get(`/pipelines/${id}`)).toMatchObject({ revision });
});
