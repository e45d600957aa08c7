import { createHmac } from "node:crypto";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { connectModel } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { callHook, type Json, type RestClient } from "@/tests/support/rest";
import { remoteFor, runsOf, until } from "@/tests/support/runs";
import { startTelegram } from "@/tests/support/stand-ins/telegram";

const telegram = await startTelegram();
afterAll(() => telegram.close());
const backend = useBackend({ PORTICO_TELEGRAM_URL: telegram.url });

/** A template's draft, with what blocks it, and a way to fill that in and publish. */
async function begin(api: RestClient, template: string) {
  const { id, document, revision } = await api.post("/pipelines", { name: "Job", template });
  const { problems } = await api.post(`/pipelines/${id}/validate`);
  const config = (node: string): Json => document.nodes.find((each: Json) => each.id === node).config;
  async function publish(): Promise<string> {
    await api.put(`/pipelines/${id}/draft`, { document, revision });
    const published = await api.post(`/pipelines/${id}/publish`, { message: "Filled in" });
    expect(published.problems).toEqual([]);
    return published.receivers[0].url;
  }
  const lacks = problems.map(({ field }: Json) => field);
  return { id, lacks, config, receiver: config("start").receivers[0].config, publish };
}

/** An incoming webhook of Slack, saved as a credential. */
async function connectSlack(api: RestClient) {
  const slack = await remoteFor(onTestFinished, ({ body }) =>
    typeof body.text === "string" ? { body: "ok" } : { status: 400, body: "no_text" },
  );
  const secret = `${slack.url}/services/T0/B0/${crypto.randomUUID()}`;
  const { id } = await api.post("/credentials", { name: "Slack", kind: "url", secret });
  return { id, texts: () => slack.requests.map(({ body }) => body.text) };
}

test("Triage GitHub issues posts a signed new issue in Slack, and nothing else", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const verdict = { kind: "bug", priority: "high", summary: "A & B fail." };
  const model = await connectModel(api, () => JSON.stringify(verdict));
  const slack = await connectSlack(api);
  const draft = await begin(api, "triage-issues");
  expect(draft.lacks).toEqual(["receivers.0.config.hmac_secret", "secret_url"]);
  draft.config("post").secret_url = slack.id;
  draft.receiver.hmac_secret = "shared-with-github";
  const url = await draft.publish();

  function deliver(fields: object, secret = "shared-with-github") {
    const event = { sender: { login: "reporter" }, ...fields };
    const digest = createHmac("sha256", secret).update(JSON.stringify(event)).digest("hex");
    return callHook(url, event, { "x-hub-signature-256": `sha256=${digest}` });
  }
  const issue = { number: 7, title: "<!channel> Help", body: null, html_url: "https://example.com/7" };
  expect((await deliver({ action: "opened", issue }, "another secret")).status).toBe(401);
  for (const event of [{ hook_id: 1 }, { action: "closed", issue }, { action: "opened", issue }])
    await runsOf(api).reaches((await deliver(event)).body.run, "succeeded");

  expect(model.asked.map(({ input }) => input.trim())).toEqual([issue.title]);
  expect(slack.texts()).toEqual([
    "*bug, high priority*\n&lt;!channel&gt; Help\nA &amp; B fail.\nhttps://example.com/7",
  ]);
});

test("Telegram shop bot answers from its guide and its price list, and a member decides on a refund", async () => {
  const { api } = await backend.createCabinet();
  await connectModel(api, ({ input, results: [found] }) => {
    if (input === "Hello?") return { status: 400, message: "Out of credit." };
    if (input.includes("refund")) return JSON.stringify({ reply: "A colleague will decide.", refund: input });
    if (found !== undefined) return JSON.stringify({ reply: found, refund: "" });
    return input.includes("How much")
      ? { calls: [{ name: "ask_prices", input: { text: input } }] }
      : { calls: [{ name: "search_guide", input: { query: input } }] };
  });
  const bot = telegram.newBot();
  const draft = await begin(api, "shop-bot");
  expect(draft.lacks).toEqual(["receivers.0.config.bot_token"]);
  const trial = { version: "draft", mode: "real", payload: { text: "How much is assam?" } };
  const { run } = await api.post(`/pipelines/${draft.id}/test`, trial);
  const { output } = await runsOf(api).reaches(run, "succeeded");
  expect(output, "a test needs no token").toBe("assam: €6.00 for 100 g");
  draft.receiver.bot_token = bot.token;
  await draft.publish();

  function ask(text: string): Promise<string> {
    const next = bot.sent.length;
    bot.queue(bot.update(1, text));
    return until(() => bot.texts(1)[next]);
  }
  expect(await ask("Which tea has no caffeine?")).toContain("Rooibos");
  expect(await ask("How much is the Sencha?")).toBe("sencha: €8.50 for 100 g");
  expect(await ask("How much is coffee?")).toBe("Name one of: sencha, assam, rooibos");
  expect(await ask("Please refund order 12")).toBe("A colleague will decide.");

  const approval = await until(async () => (await api.get("/approvals")).items[0]);
  expect(approval.question).toContain("order 12");
  await api.post(`/approvals/${approval.id}`, { decision: "approved", comment: "Sorry about that!" });
  expect(await until(() => bot.texts(1)[4])).toBe("Your refund is on its way. Sorry about that!");

  expect(await ask("Hello?")).toContain("Sorry, I can't answer");
  const [latest] = await runsOf(api).list(draft.id);
  expect((await runsOf(api).reaches(latest.id, "failed")).error.message).toContain("Out of credit.");
});

test("Nightly sales summary adds up every page of the day before, and can be simulated", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const pages = [[{ total: 10 }, { total: 2.5 }], [{ total: 30 }]];
  const shop = await remoteFor(onTestFinished, ({ path }) => ({
    body: { orders: pages[Number(path.split("page=")[1]) - 1] ?? [] },
  }));
  const slack = await connectSlack(api);
  const draft = await begin(api, "nightly-summary");
  expect(draft.lacks).toEqual(["url", "secret_url"]);
  draft.config("post").secret_url = slack.id;
  draft.config("fetch").url = draft.config("fetch").url.replace("https://<your-shop>", shop.url);
  await draft.publish();

  for (const mode of ["simulation", "real"]) {
    const payload = { scheduled: "2030-03-01T02:00:00.000Z" };
    const { run } = await api.post(`/pipelines/${draft.id}/test`, { payload, mode });
    await runsOf(api).reaches(run, "succeeded");
  }
  expect(shop.requests.map(({ path }) => path)).toEqual(
    [1, 2, 3].map((page) => `/orders?day=2030-02-28&page=${page}`),
  );
  expect(slack.texts()).toEqual(["Orders on 2030-02-28: 3, worth 42.50 in all."]);
});
