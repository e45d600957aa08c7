import { drawAgent, publishAgents } from "../support/agent-pipelines";
import { documentOf, drawStart } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test as base } from "../support/fixtures";
import { callHook } from "../support/rest";
import { startModel, type StandInModel } from "../support/stand-ins/model";

const test = base.extend<{ model: StandInModel }>({
  async model({}, provide) {
    const sum = { calls: [{ name: "calculator", input: { expression: "6 * 7" } }] };
    const model = await startModel(({ tools, results }) =>
      tools.length > 0 && results.length === 0 ? sum : `<b>It is ${results[0]}.</b>`,
    );
    await provide(model);
    await model.close();
  },
});

test("an agent is set up without leaving the canvas, and its trace reads as a conversation", async ({
  page,
  cabinet,
  model,
}) => {
  const { editor } = await EditorPage.create(page, cabinet.api);
  const { inspector } = editor;
  const dialog = page.getByRole("dialog");
  await editor.add("Agent", { after: "Start" });

  for (const [kind, name, text] of [
    ["role", "Shop assistant", "You work in a bicycle shop."],
    ["mission", "Do sums", "Work out what the customer asks."],
  ] as const) {
    await inspector.getByRole("button", { name: `New ${kind}` }).click();
    await dialog.getByRole("textbox", { name: "Name" }).fill(name);
    await dialog.getByRole("textbox").last().fill(text);
    await dialog.getByRole("button", { name: `Save ${kind}` }).click();
    await expect(dialog).toBeHidden();
    await expect(inspector.getByText(text)).toBeVisible();
  }

  await inspector.getByRole("button", { name: "New model" }).click();
  await dialog.getByText("OpenAI-compatible").click();
  await dialog.getByLabel("Base URL").fill(model.connection.baseUrl);
  await dialog.getByLabel("API key").fill(model.connection.apiKey);
  await dialog.getByRole("combobox", { name: "Model" }).click();
  await page.getByRole("option", { name: "stand-in-large" }).click();
  await dialog.getByLabel("API key").fill("a-wrong-key");
  await dialog.getByRole("button", { name: "Test connection" }).click();
  await expect(dialog.getByRole("alert")).toContainText("didn't accept the API key");
  await dialog.getByLabel("API key").fill(model.connection.apiKey);
  await dialog.getByRole("button", { name: "Test connection" }).click();
  await expect(dialog.getByRole("status")).toContainText("It answered");
  await dialog.getByRole("button", { name: "Save model" }).click();
  await expect(dialog).toBeHidden();

  await editor.field("Input").fill("{{ input.body.text }}");
  await editor.field("Save the answer as").fill("answer");
  await inspector.getByRole("button", { name: "Add tool" }).click();
  await page.getByRole("menuitem", { name: /^Calculator/ }).click();
  await expect(editor.field("When to use it", "Tool 1")).toBeInViewport();
  await editor.saved();
  const { body } = await callHook(await editor.publish(), { text: "Six sevens?" });

  await page.goto(`/runs/${body.run}`);
  await page.getByRole("list", { name: "Steps" }).getByText("Agent").click();
  const step = page.getByRole("region", { name: "Step" });
  await expect(step.getByRole("group", { name: "Answer", exact: true })).toContainText("<b>It is 42.</b>");
  await step
    .getByRole("button", { name: /Model · stand-in-large/ })
    .first()
    .click();
  await expect(step.getByRole("group", { name: "Instructions" })).toContainText(
    "You work in a bicycle shop.",
  );
  await expect(step.getByRole("group", { name: "Message" })).toContainText("Six sevens?");
  await expect(step.getByRole("group", { name: "Tool · calculator" })).toBeVisible();
});

test("an edited mission is an unpublished change, and a role in use can't be deleted", async ({
  page,
  cabinet: { api },
  model,
}) => {
  const connected = await api.post("/models", model.connection);
  const { id } = await publishAgents(
    api,
    documentOf(drawStart(drawAgent("agent", { model: connected.id, input: "Hi" }))),
  );
  const editor = await EditorPage.open(page, id);
  const dialog = page.getByRole("dialog");

  await editor.select("Agent");
  await editor.inspector.getByRole("button", { name: "Edit mission" }).click();
  await dialog
    .getByRole("textbox", { name: "What it must do" })
    .fill("Answer the customer's question.\nBe brief.");
  await dialog.getByRole("button", { name: "Save mission" }).click();
  await expect(page.getByText("Unpublished changes")).toBeVisible();

  await page.goto(`/pipelines/${id}/versions`);
  const changes = page.getByRole("complementary", { name: "Changes" });
  await expect(changes).toContainText("Mission › Text");
  await expect(changes.getByRole("insertion")).toHaveText("… Be brief.");

  await page.goto("/roles");
  await page.getByRole("button", { name: "Delete Support" }).click();
  await expect(page.getByText(/is used by the published version of "Pipeline"/)).toBeVisible();

  await page.goto("/models");
  await page.getByRole("button", { name: "Edit Stand-in" }).click();
  await expect(dialog.getByLabel("API key")).toHaveAttribute("placeholder", "•••••• saved — type to replace");
  await dialog.getByRole("button", { name: "Test connection" }).click();
  await expect(dialog.getByRole("status")).toContainText("It answered");
});
