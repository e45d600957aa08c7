import { setTimeout as sleep } from "node:timers/promises";
import { drawAgent, publishAgents } from "../support/agent-pipelines";
import { ChatPanel, ChatView } from "../support/chat";
import { chatDocument, drawChannel } from "../support/customers";
import { draw } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test as base } from "../support/fixtures";
import { startModel, type StandInModel } from "../support/stand-ins/model";
import { startRemote, type Remote } from "../support/stand-ins/remote";

const ANSWER = "A city bike would suit you. See https://example.com/city.";

interface Fixtures {
  /** It sorts a message when it is offered choices, and else answers. While `slow`, it takes its time over each piece. */
  model: StandInModel & { slow?: boolean };
  /** Someone's site: it shows the HTML in its query, and takes orders. */
  site: Remote;
}

const test = base.extend<Fixtures>({
  async model({}, provide) {
    const model: Fixtures["model"] = await startModel(
      ({ system, input }) => {
        if (!system.includes("order")) return ANSWER;
        return input.includes("buy") ? "order" : "question";
      },
      { beforePiece: () => model.slow && sleep(1500) },
    );
    await provide(model);
    await model.close();
  },
  async site({}, provide) {
    const site = await startRemote(({ path }) => ({
      headers: { "content-type": "text/html" },
      body: `<!doctype html><h1>Shop</h1>${new URL(path, site.url).searchParams.get("html") ?? ""}`,
    }));
    await provide(site);
    await site.close();
  },
});

/** `localhost` and `127.0.0.1` are different sites, so a browser treats the chat as a third party's. */
function pageOf(site: Remote, html: string | null): string {
  return `http://localhost:${site.port}/?${new URLSearchParams({ html: html ?? "" })}`;
}

test("classify-and-route is built from nothing, tried in Chat, published, and talked to on another site", async ({
  page,
  model,
  site,
}) => {
  test.slow();
  await page.goto("/pipelines");
  await page.getByRole("button", { name: "New pipeline" }).first().click();
  const editor = new EditorPage(page);
  const { inspector } = editor;
  const dialog = page.getByRole("dialog");
  const togglePanel = () =>
    page.getByRole("group", { name: "Panels" }).getByRole("button", { name: "Chat" }).click();

  async function write(kind: string, name: string, text: string) {
    await inspector.getByRole("button", { name: `New ${kind}` }).click();
    await dialog.getByRole("textbox", { name: "Name" }).fill(name);
    await dialog.getByRole("textbox").last().fill(text);
    await dialog.getByRole("button", { name: `Save ${kind}` }).click();
    await expect(dialog).toBeHidden();
  }
  async function choose(label: string, option: string) {
    await inspector.getByRole("combobox", { name: label, exact: true }).click();
    await page.getByRole("option", { name: option }).click();
  }

  await togglePanel();
  await page.getByRole("button", { name: "Add a chat receiver" }).click();
  await togglePanel();

  await editor.add("Agent", { after: "Start" });
  await write("role", "Shop assistant", "You work in a bicycle shop.");
  await write("mission", "Sort", "Tell a question from an order.");
  await inspector.getByRole("button", { name: "New model" }).click();
  await dialog.getByText("OpenAI-compatible").click();
  await dialog.getByLabel("Base URL").fill(model.connection.baseUrl);
  await dialog.getByLabel("API key").fill(model.connection.apiKey);
  await dialog.getByRole("combobox", { name: "Model" }).click();
  await page.getByRole("option", { name: "stand-in-small" }).click();
  await dialog.getByRole("button", { name: "Save model" }).click();
  await expect(dialog).toBeHidden();
  await editor.field("Save the answer as").fill("intent");
  for (const choice of ["question", "order"]) {
    await inspector.getByLabel("Choices").first().fill(choice);
    await page.keyboard.press("Enter");
  }

  await editor.add("Router", { after: "Agent" });
  await inspector.getByRole("button", { name: "Add route" }).click();
  await editor.field("Name", "Route 1").fill("order");
  await inspector.getByRole("group", { name: "Route 1" }).getByText("CEL", { exact: true }).click();
  await editor.field("When", "Route 1").fill("exchange.intent == 'order'");

  await editor.add("HTTP call", { after: "Router", output: "order" });
  await editor.field("URL").fill(`${site.url}/orders`);
  await editor.add("Channel", { after: "HTTP call" });
  await editor.field("Text").fill("Ordered.");

  await editor.add("Agent", { after: "Router", output: "otherwise" });
  await choose("Role", "Shop assistant");
  await write("mission", "Advise", "Recommend a bicycle.");
  await choose("Model", "stand-in-small");
  await editor.field("Save the answer as").fill("answer");
  await editor.add("Channel", { after: "Agent 2" });
  await editor.field("Text").fill("{{ exchange.answer }}");

  const orders = () => site.requests.filter(({ path }) => path === "/orders");
  const panel = await ChatPanel.open(page);
  await panel.ask("Which bike?", ANSWER);
  await panel.choose("Simulation");
  await panel.ask("I'll buy it", "Ordered.");
  expect(orders()).toEqual([]);

  await editor.publish();
  await page.getByRole("button", { name: /^Fit/ }).click();
  await editor.select("Start");
  await inspector.getByText("Bubble", { exact: true }).click();
  const script = await inspector.getByRole("group", { name: "script" }).locator("code").textContent();

  await page.context().clearCookies();
  await page.goto(pageOf(site, script));
  const bubble = page.getByRole("button", { name: "Chat" });
  const chat = new ChatView(page.frameLocator("iframe"));
  await bubble.click();
  await chat.ask("Which bike?", ANSWER);
  await chat.ask("I'll buy it", "Ordered.");
  expect(orders()).toHaveLength(1);

  await page.reload();
  await bubble.click();
  await expect(chat.answers).toHaveText([ANSWER, "Ordered."]);
  await chat.root.getByRole("button", { name: "New conversation" }).click();
  await chat.root.getByRole("button", { name: "Start over" }).click();
  await expect(chat.answers).toHaveCount(0);
  await chat.root.getByRole("button", { name: "Close the chat" }).click();
  await expect(page.locator("iframe")).toBeHidden();
  expect(await page.context().cookies()).toEqual([]);
});

test("in a frame, an answer shows as it is written, text stays text, and a refused message can be sent again", async ({
  page,
  cabinet: { api },
  model,
  site,
}) => {
  const { id: modelId } = await api.post("/models", model.connection);
  const agent = drawAgent("agent", { model: modelId }, { next: drawChannel("{{ exchange.agent }}") });
  const { id, url } = await publishAgents(api, chatDocument(agent, { title: "Shop", greeting: "Welcome" }));
  await page.goto(pageOf(site, `<iframe src="${url}" width="400" height="600"></iframe>`));
  const chat = new ChatView(page.frameLocator("iframe"));

  model.slow = true;
  const hostile = '<img src=x onerror="alert(1)"> [a](javascript:alert(1))';
  await chat.send(hostile);
  await expect(chat.writing).toContainText("A city");
  model.slow = false;
  await expect(chat.answers).toHaveText(["Welcome", ANSWER]);
  await expect(chat.questions).toHaveText([hostile]);
  await expect(chat.log.locator("img")).toHaveCount(0);
  await expect(chat.log.getByRole("link")).toHaveAttribute("href", "https://example.com/city");

  await api.put(`/pipelines/${id}/paused`, { paused: true });
  await chat.send("Hello?");
  await expect(chat.log.getByRole("alert")).toContainText("Not sent");
  await api.put(`/pipelines/${id}/paused`, { paused: false });
  await chat.log.getByRole("button", { name: "Try again" }).click();
  await expect(chat.answers).toHaveCount(3);

  await page.goto(url);
  const alone = new ChatView(page);
  await alone.ask("On its own page", ANSWER);
  await page.reload();
  await expect(alone.questions.last()).toHaveText("On its own page");
  await page.getByRole("button", { name: "New conversation" }).click();
  await page.getByRole("button", { name: "Start over" }).click();
  await expect(alone.answers).toHaveText(["Welcome"]);
});

test("the Chat panel explains a draft that can't run and a failure, shows a late answer, and links to traces", async ({
  page,
  cabinet: { api },
}) => {
  const approved = drawChannel("{{ exchange.approval.comment }}");
  const { id } = await api.publish(
    chatDocument(draw("ask", "approval", { question: "{{ input.text }}" }, { approved })),
  );
  await api.put(`/pipelines/${id}/draft`, { document: chatDocument(draw("say", "channel")), revision: 1 });
  await EditorPage.open(page, id);
  const panel = await ChatPanel.open(page);

  await panel.send("Hi");
  await expect(panel.log.getByRole("alert")).toContainText("The draft can't run yet");

  await panel.choose("Published");
  for (const comment of ["", "Yes, you may."]) {
    await panel.send("May I?");
    await expect(panel.log.getByRole("status")).toContainText("waits for a decision");
    const [approval] = (await api.get("/approvals")).items;
    await api.post(`/approvals/${approval.id}`, { decision: "approved", comment });
    await expect(panel.log.getByRole("status")).toBeHidden();
  }
  await expect(panel.log.getByRole("alert")).toContainText("The text is empty");
  await expect(panel.answers).toHaveText(["Yes, you may."]);

  await panel.openTrace();
  await expect(page.getByRole("region", { name: "Step" })).toContainText("Yes, you may.");
  await page.goBack();
  await expect((await ChatPanel.open(page)).answers).toHaveText(["Yes, you may."]);
  await panel.startOver();
  await expect(panel.questions).toHaveCount(0);
});
