import type { Locator } from "@playwright/test";
import type { PipelineDocument } from "@/server/graph/document";
import { documentOf, draw, drawSet, drawStart } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { callHook, type RestClient } from "../support/rest";
import { startRemote } from "../support/stand-ins/remote";

/** A node's config as the server has it. */
async function savedConfig(api: RestClient, id: string, nodeId: string) {
  const { document }: { document: PipelineDocument } = await api.get(`/pipelines/${id}`);
  return document.nodes.find((node) => node.id === nodeId)?.config;
}

async function choose(scope: Locator, name: string, option: string | RegExp) {
  await scope.getByRole("combobox", { name, exact: true }).click();
  await scope.page().getByRole("option", { name: option, exact: true }).click();
}

const shape = {
  type: "object",
  properties: {
    total: { type: "number" },
    plan: { type: "string", enum: ["free", "pro"] },
    coupon: { type: "string" },
  },
  required: ["total", "plan"],
};

test("a secret is kept, replaced only once confirmed, and deleted", async ({ page, cabinet: { api } }) => {
  const remote = await startRemote(() => ({ body: {} }));
  const call = draw("call", "webhook_action", { url: remote.url, auth: "bearer", token: "first-token" });
  const { id, url } = await api.publish(documentOf(drawStart(call, { reply: "sync" })));
  const editor = await EditorPage.open(page, id);
  const token = editor.inspector.getByLabel("Token", { exact: true });
  const sentByLiveRun = async () => {
    const before = remote.requests.length;
    await callHook(url, {});
    return remote.requests[before]?.headers.authorization;
  };

  await editor.select("HTTP call");
  await expect(token).toHaveAttribute("placeholder", "•••••• saved — type to replace");
  await choose(editor.inspector, "Method", "PUT");
  // The save of that edit happens while the new secret is half typed.
  await token.fill("second-");
  await expect
    .poll(() => savedConfig(api, id, "call"))
    .toMatchObject({ method: "PUT", token: { saved: true } });
  expect(await sentByLiveRun()).toBe("Bearer first-token");

  await token.pressSequentially("token");
  await token.press("Enter");
  await expect(token).toHaveValue("");
  await expect.poll(sentByLiveRun).toBe("Bearer second-token");

  await token.fill("third-token");
  await editor.select("Start");
  await expect.poll(sentByLiveRun).toBe("Bearer third-token");

  await editor.select("HTTP call");
  await editor.inspector.getByRole("button", { name: "Delete Token" }).click();
  await editor.inspector.getByRole("button", { name: "Delete secret" }).click();
  await expect.poll(() => savedConfig(api, id, "call")).not.toHaveProperty("token");
  expect(await sentByLiveRun()).toBeUndefined();
  await remote.close();

  await editor.select("Start");
  await editor.inspector.getByLabel("Signing secret", { exact: true }).fill("signing-secret");
  await editor.inspector.getByRole("button", { name: "Save Signing secret" }).click();
  await editor.inspector.getByRole("button", { name: "Delete Signing secret" }).click();
  await expect(editor.inspector.getByRole("alertdialog")).toContainText(
    "Signatures will no longer be checked",
  );
});

test("a refused value stays in the form until it is mended, and undo updates the form", async ({
  page,
  cabinet: { api },
}) => {
  const { id, editor } = await EditorPage.create(
    page,
    api,
    documentOf(drawStart(draw("reply", "respond", { status: 200 }))),
  );
  await editor.select("Respond");
  await editor.field("Status").fill("999");
  await editor.inspector.getByText("JSON", { exact: true }).click();
  await editor.field("Body").fill('{"ok": tr');

  await editor.select("Start");
  await editor.select("Respond");
  await expect(editor.field("Status")).toHaveValue("999");
  await expect(editor.field("Body")).toHaveText('{"ok": tr');
  await expect(editor.inspector).toContainText("use a whole number from 200 up to 599");
  await expect(editor.inspector).toContainText("Not saved yet");
  await expect(editor.saveState).toHaveText("Form not saved");
  expect(await savedConfig(api, id, "reply")).toEqual({ status: 200 });

  await page.getByRole("button", { name: "Publish", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("Unsaved changes in Respond won't be published");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await editor.field("Body").fill('{"ok": true}');
  await editor.field("Status").fill("201");
  await expect(editor.inspector).not.toContainText("Not saved yet");
  await expect.poll(() => savedConfig(api, id, "reply")).toEqual({ status: 201, body: { ok: true } });

  await editor.press("ControlOrMeta+z");
  await expect(editor.field("Status")).toHaveValue("200");
  await expect(editor.field("Body")).not.toContainText("ok");
});

test("a template completes paths seen on the last run, and previews its value", async ({
  page,
  cabinet: { api },
}) => {
  const { id, url } = await api.publish(
    documentOf(drawStart(draw("reply", "respond", {}), { reply: "sync" })),
  );
  await callHook(url, { price: 21, "ship-to": "Oslo" });
  const editor = await EditorPage.open(page, id);
  await editor.select("Respond");
  const body = editor.field("Body");
  const result = editor.inspector.getByRole("group", { name: "Result" });

  await body.fill("{{ input.body.price }}");
  await expect(result).toContainText("21");
  await body.clear();
  await body.pressSequentially("{{ input.body.pr");
  await expect(page.getByRole("option", { selected: true })).toHaveText("pricenumber");
  await body.press("Enter");
  await body.pressSequentially(" * 2 }} to {{ input.body.sh");
  await expect(page.getByRole("option", { selected: true })).toContainText("ship-to");
  await body.press("Enter");
  await expect(body).toHaveText("{{ input.body.price * 2 }} to {{ input.body['ship-to'] }}");
  await expect(result).toContainText('"42 to Oslo"');

  await body.press("Tab");
  await expect(editor.field("Status")).toBeFocused();
  await body.fill("5");
  await expect.poll(() => savedConfig(api, id, "reply")).toEqual({ body: 5 });
});

test("a condition is built from rows, and read back from CEL", async ({ page, cabinet: { api } }) => {
  const { id, editor } = await EditorPage.create(
    page,
    api,
    documentOf(drawStart(draw("only", "filter"), { shape })),
  );
  const row = (number: number) => editor.inspector.getByRole("group", { name: `Condition ${number}` });
  await editor.select("Filter");

  const field = row(1).getByRole("combobox", { name: "Field" });
  for (const typed of ["input.query", "input.query.page"]) await field.fill(typed);
  await expect(row(1).getByRole("combobox", { name: "Operator" }), "not its parent's").toHaveValue("is");
  await field.clear();

  await choose(row(1), "Field", /input.body.plan/);
  await choose(row(1), "Value", "pro");
  await editor.inspector.getByRole("button", { name: "Add condition" }).click();
  await choose(row(2), "Field", /input.body.coupon/);
  await choose(row(2), "Operator", "is empty");
  await expect
    .poll(() => savedConfig(api, id, "only"))
    .toEqual({ when: "input.body.plan == 'pro' && isEmpty(input.body.coupon)" });

  await editor.inspector.getByText("CEL", { exact: true }).click();
  await editor.field("Continue when").fill("input.body.total * 2 > 100");
  await expect(editor.inspector.getByRole("radio", { name: "Rows" })).toBeDisabled();
  await editor.field("Continue when").fill("input.body.total > 100");
  await editor.inspector.getByText("Rows", { exact: true }).click();
  await expect(row(1).getByRole("combobox", { name: "Operator" })).toHaveValue("is greater than");
  await expect(row(1).getByRole("textbox", { name: "Value" })).toHaveValue("100");
});

test("renaming a key updates its readers, and renaming a route keeps its link", async ({
  page,
  cabinet: { api },
}) => {
  const reply = draw("reply", "respond", { body: "{{ exchange.total }} {{ exchange.sum }}" });
  const router = draw(
    "router",
    "router",
    { routes: [{ name: "large", when: "exchange.total > 1" }] },
    { large: reply },
  );
  const second = { ...drawSet("second", { total: 2 }, router), label: "Second" };
  const { id, editor } = await EditorPage.create(
    page,
    api,
    documentOf(drawStart(drawSet("first", { sum: 1 }, second))),
  );

  // On the way it is "sum", the name of another key, whose readers it must not take along.
  await editor.select("Second");
  await editor.field("Key").clear();
  await editor.field("Key").pressSequentially("summary");
  await expect
    .poll(() => savedConfig(api, id, "reply"))
    .toEqual({ body: "{{ exchange.summary }} {{ exchange.sum }}" });

  await editor.inspector.getByRole("button", { name: "Close the inspector" }).click();
  await editor.select("Router");
  await expect(editor.inspector.getByRole("combobox", { name: "Field" })).toHaveValue("exchange.summary");
  await editor.field("Name").clear();
  await editor.field("Name").pressSequentially("done deal");
  await expect.poll(() => editor.links()).toContain("Router:done deal → Respond");
});

test("clicking a problem goes to its field, under More options too", async ({ page, cabinet: { api } }) => {
  const document = documentOf(drawStart(draw("reply", "respond", {}), { shape, dedupe: "input.body.totl" }));
  const { editor } = await EditorPage.create(page, api, document);
  await page.getByRole("button", { name: /^Problems/ }).click();
  await page.getByRole("button", { name: /totl/ }).click();

  await expect(editor.field("Delivery id")).toBeFocused();
  await expect(editor.field("Delivery id")).toBeInViewport();
  await expect(editor.inspector).toContainText("Did you mean input.body.total?");
});

test("a shape is inferred from the last payload or a pasted sample, and edited as fields", async ({
  page,
  cabinet: { api },
}) => {
  const { id, url } = await api.publish(
    documentOf(drawStart(draw("reply", "respond", {}), { reply: "sync" })),
  );
  await callHook(url, { received: true });
  const editor = await EditorPage.open(page, id);
  const dialog = page.getByRole("dialog", { name: "Infer the shape" });
  await editor.select("Start");

  await editor.inspector.getByRole("button", { name: "Infer from a sample" }).click();
  await dialog.getByRole("button", { name: "Use the last payload" }).click();
  await dialog.getByRole("button", { name: "Infer shape" }).click();
  await expect(editor.field("Name of field 1")).toHaveValue("received");

  await editor.inspector.getByRole("button", { name: "Infer from a sample" }).click();
  await dialog.getByRole("textbox", { name: "Sample" }).fill('{"id": 7, "note": "Hi"}');
  await dialog.getByRole("button", { name: "Replace shape" }).click();
  await editor.inspector.getByRole("checkbox", { name: "note is required" }).uncheck();
  const inferred = { properties: { id: { type: "number" }, note: { type: "string" } }, required: ["id"] };
  await expect
    .poll(() => savedConfig(api, id, "start"))
    .toMatchObject({ receivers: [{ config: { shape: inferred } }] });

  await page.getByRole("button", { name: "Run test" }).click();
  await expect(page.getByRole("textbox", { name: "Payload", exact: true })).toContainText('"note": "Hi"');
});

test("what another field hides is warned of and can be removed, and only fitting credentials are offered", async ({
  page,
  cabinet: { api },
}) => {
  await api.post("/credentials", {
    name: "Shop",
    kind: "bearer",
    origin: "https://example.com",
    secret: "shop-token",
  });
  await api.post("/credentials", { name: "Slack", kind: "url", secret: "https://example.com/T0/B0" });
  const call = draw("call", "webhook_action", { url: "https://example.com", body: "Hello" });
  const { id, editor } = await EditorPage.create(page, api, documentOf(drawStart(call)));
  await editor.select("HTTP call");

  await choose(editor.inspector, "Method", "GET");
  await editor.inspector.getByRole("button", { name: "Remove Body" }).click();
  await expect
    .poll(() => savedConfig(api, id, "call"))
    .toEqual({ url: "https://example.com", method: "GET" });

  await editor.inspector.getByText("A saved secret URL").click();
  await editor.inspector.getByRole("combobox", { name: "Secret URL" }).click();
  await expect(page.getByRole("option")).toHaveText(["Slack"]);
  await page.getByRole("option").click();
  await editor.inspector.getByRole("button", { name: "Edit secret url" }).click();
  await expect(page.getByRole("dialog").getByRole("textbox", { name: "Name" })).toHaveValue("Slack");
});
