import { drawAgent, publishAgents } from "../support/agent-pipelines";
import { ChatPanel } from "../support/chat";
import { chatDocument, drawChannel } from "../support/customers";
import { draw } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { startModel } from "../support/stand-ins/model";

test("a blank canvas asks what starts a run, and dragging a node to its edge pans", async ({
  page,
  cabinet,
}) => {
  const { id, editor } = await EditorPage.create(page, cabinet.api);
  await page
    .getByRole("group", { name: "What starts a run" })
    .getByRole("button", { name: "Portal" })
    .click();
  await expect(editor.inspector.getByRole("group", { name: "Portal receiver" })).toBeVisible();
  await editor.saved();
  expect((await cabinet.api.get(`/pipelines/${id}`)).receivers).toMatchObject([{ kind: "portal" }]);

  await editor.add("delay", { after: "Start" });
  await expect(editor.card("Start")).toBeInViewport();
  const view = (await editor.canvas.boundingBox())!;
  const edge = { x: view.x + view.width - 4, y: view.y + view.height / 2 };
  await editor.drag(editor.card("Wait").locator("[data-title]"), edge, false);
  await expect(editor.card("Start")).not.toBeInViewport();
  await page.mouse.up();
  await expect(editor.card("Wait")).toBeInViewport({ ratio: 1 });
});

test("Chat keeps the canvas in view, lights a run's path, tells of a failed tool, and takes a decision", async ({
  page,
  cabinet: { api },
}) => {
  const model = await startModel(({ results }) =>
    results.length > 0 ? "Let me ask." : { calls: [{ name: "ask_price", input: { text: "tea" } }] },
  );
  const connection = await api.post("/models", model.connection);
  const outcomes = {
    approved: { ...drawChannel("Granted", {}, "yes"), label: "Grant" },
    rejected: { ...drawChannel("Declined", {}, "no"), label: "Decline" },
  };
  const next = draw("ask", "approval", { question: "Refund it?" }, outcomes);
  const tools = [{ kind: "portal", name: "ask_price", port: "prices" }];
  const { id } = await publishAgents(
    api,
    chatDocument(drawAgent("agent", { model: connection.id, tools }, { next })),
  );
  const editor = await EditorPage.open(page, id);
  await expect(editor.card("Agent").locator("[data-part]")).toHaveText(["prices"]);

  const panel = await ChatPanel.open(page);
  for (const title of ["Start", "Decline"]) await expect(editor.card(title)).toBeInViewport({ ratio: 1 });
  await panel.send("My tea was wet");
  await expect(panel.log).toContainText("The tool ask_price failed");
  await expect(editor.card("Approval")).toHaveAttribute("data-state", "waiting");
  expect((await api.get("/approvals")).items).toMatchObject([{ customer: { text: "My tea was wet" } }]);

  await panel.log.getByRole("button", { name: "Approve" }).click();
  await expect(panel.answers).toHaveText(["Granted"]);
  await expect(editor.card("Grant")).toHaveAttribute("data-state", "succeeded");
  await expect(editor.card("Decline")).toHaveAttribute("data-state", "unreached");
  await editor.menu("Decline", "Delete");
  await expect(editor.card("Grant")).not.toHaveAttribute("data-state");
  await model.close();
});

test("the editor outlives a part that can't be fetched, and fetches it again", async ({ page, cabinet }) => {
  const { id } = await cabinet.api.post("/pipelines", { name: "Orders" });
  const html = await (await page.request.get(`/pipelines/${id}`)).text();
  const isDeferred = ({ pathname }: URL) => pathname.endsWith(".js") && !html.includes(pathname);
  await page.route(isDeferred, (route) => route.abort());
  const editor = await EditorPage.open(page, id);
  await editor.add("Wait", { after: "Start" });
  await expect(page.getByText("couldn't be fetched")).toBeVisible();
  await editor.saved();

  await page.unroute(isDeferred);
  await expect(editor.field("Label")).toHaveValue("Wait");
  await expect(editor.card("Wait")).toContainText("Needs setup");
});
