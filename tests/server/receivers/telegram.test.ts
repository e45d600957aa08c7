import { afterAll, describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { bots } from "@/db/schema/channels";
import { hashToken } from "@/server/access/token";
import { useBackend } from "@/tests/support/backend";
import { drawChannel } from "@/tests/support/customers";
import { documentOf, draw, type Drawn } from "@/tests/support/documents";
import { storedRuns } from "@/tests/support/hooks";
import type { Json, RestClient } from "@/tests/support/rest";
import { drawReceiver, runsOf, stepsOf, until } from "@/tests/support/runs";
import { PHOTO, startTelegram, telegramError, VOICE } from "@/tests/support/stand-ins/telegram";

const telegram = await startTelegram();
afterAll(() => telegram.close());
const backend = useBackend({ PORTICO_TELEGRAM_URL: telegram.url });

const echo = drawChannel("You said: {{ input.text }}");
const CHAT = 2 ** 51 + 7;

function botDocument(bot_token: string | null, next: Drawn = echo) {
  return documentOf(drawReceiver("telegram", { bot_token }, next));
}

function reaches(api: RestClient, id: string, status: string): Promise<Json> {
  return until(async () =>
    (await api.get(`/pipelines/${id}/bots`)).items.find((bot: Json) => bot.status === status),
  );
}

async function setUp(status: string, next?: Drawn, bot = telegram.newBot()) {
  const { api, id: cabinet } = await backend.createCabinet();
  const { id } = await api.publish(botDocument(bot.token, next), "Shop bot");
  const state = await reaches(api, id, status);
  async function saveToken(token: string | null) {
    const { revision } = await api.get(`/pipelines/${id}`);
    return api.request("PUT", `/pipelines/${id}/draft`, { document: botDocument(token, next), revision });
  }
  const lastRun = async (status: string) =>
    runsOf(api).reaches((await until(async () => (await storedRuns(id)).at(-1))).id, status);
  return { api, cabinet, id, bot, state, saveToken, lastRun };
}

describe("with no public address", () => {
  test("a bot is polled, its messages are answered in order, and an update that comes twice starts one run", async () => {
    const bot = telegram.newBot();
    bot.webhook = { url: "https://earlier.example.com/hook" };
    const { id, state } = await setUp("polling", echo, bot);
    expect(state.username).toBe("example_shop_bot");

    const updates = ["one", "two", "three"].map((text) => bot.update(CHAT, text));
    for (const update of updates) bot.queue(update);
    await until(() => bot.pending.length === 0);
    bot.queue(updates[0]);
    bot.queue(bot.update(CHAT, "four"));
    await expect
      .poll(() => bot.texts(CHAT))
      .toEqual(["one", "two", "three", "four"].map((text) => `You said: ${text}`));
    expect(await storedRuns(id)).toHaveLength(4);
  });

  test("two people who write to a channel have a conversation each, and each gets their own answer", async () => {
    const { id, bot } = await setUp("polling");
    bot.queue(bot.update(-7, { text: "Hi", direct_messages_topic: { topic_id: 11 } }));
    bot.queue(bot.update(-7, { rich_message: { blocks: [] }, direct_messages_topic: { topic_id: 12 } }));

    await until(() => bot.sent.length === 2);
    expect(bot.sent.map((sent) => sent.direct_messages_topic_id).sort()).toEqual([11, 12]);
    expect((await storedRuns(id)).map(({ input }) => input.conversation)).toEqual(["-7/11", "-7/12"]);
  });

  test("a photo or a voice message starts a run, and an edit or a member joining starts none", async () => {
    const { id, bot } = await setUp("polling");
    const { update_id, message } = bot.update(1, "Edited");
    bot.queue({ update_id, edited_message: message });
    bot.queue(bot.update(-5, { new_chat_members: [message.from] }));
    bot.queue(bot.update(1, { photo: PHOTO, caption: "Broken" }));
    bot.queue(
      bot.update(-5, { voice: VOICE, from: undefined, is_topic_message: true, message_thread_id: 9 }),
    );

    await until(() => bot.sent.length === 2);
    expect((await storedRuns(id)).map(({ input }) => input)).toMatchObject([
      {
        text: "Broken",
        sender: "1",
        sender_name: "Customer",
        attachments: [{ kind: "photo", content: PHOTO[1] }],
      },
      { text: "", sender: "-5", conversation: "-5/9", attachments: [{ kind: "voice", content: VOICE }] },
    ]);
    expect(bot.sent).toContainEqual({ chat_id: -5, message_thread_id: 9, text: "You said: " });
  });

  test("a long answer with markup arrives whole and in order, and a 429 repeats only its own part", async () => {
    const text = "a_b *c* <d> [e](f) 😀. ".repeat(450);
    const { bot, lastRun } = await setUp("polling", drawChannel(text));
    let refused = false;
    bot.intercept = (method) => {
      if (method !== "sendMessage" || bot.sent.length !== 1 || refused) return undefined;
      refused = true;
      return telegramError(429, "Too Many Requests: retry after 1", { retry_after: 1 });
    };
    bot.queue(bot.update(CHAT, "Go"));

    const [{ calls }] = stepsOf(await lastRun("succeeded"), "say");
    expect(bot.texts(CHAT).join("")).toBe(text);
    expect(calls.map(({ earlier }: Json) => earlier.length)).toEqual([0, 1, 0]);
    expect(calls[1].at - calls[1].earlier[0].at).toBeGreaterThanOrEqual(1000);
  });

  test("a customer who blocked the bot fails the step at once, and a resumed run sends only what is left", async () => {
    const { api, bot, lastRun } = await setUp(
      "polling",
      drawChannel("First", { next: drawChannel("Second", {}, "second") }),
    );
    bot.intercept = (_, { text }) =>
      text === "Second" && telegramError(403, "Forbidden: bot was blocked by the user");
    bot.queue(bot.update(CHAT, "Hi"));
    const run = await lastRun("failed");
    expect(run.error).toMatchObject({
      code: "customer_unavailable",
      message: expect.stringContaining("blocked"),
    });
    expect(stepsOf(run, "second")[0].calls[0].earlier).toEqual([]);

    bot.intercept = undefined;
    await api.post(`/runs/${run.id}/resume`);
    await expect.poll(() => bot.texts(CHAT)).toEqual(["First", "Second"]);
  });

  test("a sub-pipeline answers through the bot; a test and a simulation send nothing; a real replay does", async () => {
    const { api } = await backend.createCabinet();
    const runs = runsOf(api);
    const helper = await runs.publishHelper(drawChannel("From the helper"));
    const bot = telegram.newBot();
    const { id } = await api.publish(
      botDocument(bot.token, draw("call", "subpipeline", { pipeline: helper.id })),
    );
    bot.queue(bot.update(CHAT, "Hi"));
    await until(() => bot.sent.length === 1);

    const [original] = await storedRuns(id);
    const finish = async (path: string, body: object) =>
      runs.reaches((await api.post(path, body)).run, "succeeded");
    await finish(`/pipelines/${id}/test`, { payload: { text: "Hi", conversation: CHAT }, mode: "real" });
    await finish(`/runs/${original?.id}/replay`, { mode: "simulation" });
    expect(bot.texts(CHAT)).toEqual(["From the helper"]);
    await finish(`/runs/${original?.id}/replay`, { mode: "real" });
    expect(bot.texts(CHAT)).toEqual(["From the helper", "From the helper"]);
  });

  test("a paused pipeline isn't polled, and takes the messages that waited when it is resumed", async () => {
    const { api, id, bot } = await setUp("polling");
    await until(() => bot.isPolled);
    await api.put(`/pipelines/${id}/paused`, { paused: true });
    bot.queue(bot.update(CHAT, "Anyone?"));
    await reaches(api, id, "paused");
    expect([bot.isPolled, bot.pending.length, await storedRuns(id)]).toEqual([false, 1, []]);

    await api.put(`/pipelines/${id}/paused`, { paused: false });
    await expect.poll(() => bot.texts(CHAT)).toEqual(["You said: Anyone?"]);
  });

  test.each(["1:unknown", "not/a token"])(
    "the token %s is reported, and a right one connects with no publish",
    async (token) => {
      const { api } = await backend.createCabinet();
      const { id } = await api.publish(botDocument(token));
      expect((await reaches(api, id, "failed")).detail).toContain("@BotFather");
      await api.put(`/pipelines/${id}/draft`, {
        document: botDocument(` ${telegram.newBot().token}\n`),
        revision: 1,
      });
      await reaches(api, id, "polling");
    },
  );

  test("an outage of Telegram's is shown, and polling goes on after it", async () => {
    const { api, id, bot } = await setUp("polling");
    bot.intercept = () => ({ status: 502, body: "<h1>Bad Gateway</h1>" });
    bot.queue({ update_id: 1 });
    expect((await reaches(api, id, "failed")).detail).toContain("502");
    bot.intercept = undefined;
    bot.queue(bot.update(CHAT, "Back"));
    await expect.poll(() => bot.texts(CHAT)).toEqual(["You said: Back"]);
    await reaches(api, id, "polling");
  });

  test("one bot on two pipelines is refused, naming the other, until that one lets it go", async () => {
    const { api, id, bot } = await setUp("polling");
    const publish = async (client: RestClient, pipeline: string) =>
      client.request("POST", `/pipelines/${pipeline}/publish`, { message: "Same bot" });
    const second = await api.post("/pipelines", { name: "Second", document: botDocument(bot.token) });
    const refused = await publish(api, second.id);
    expect([refused.status, refused.body.error.problems]).toMatchObject([
      422,
      [
        {
          code: "bot_in_use",
          field: "receivers.0.config.bot_token",
          message: expect.stringContaining('"Shop bot"'),
        },
      ],
    ]);

    const stranger = await setUp("polling");
    const typed = await stranger.saveToken(bot.token);
    expect([typed.status, typed.body.error.problems[0].code]).toEqual([422, "bot_in_use"]);
    expect(typed.text).not.toContain("Shop bot");

    await api.delete(`/pipelines/${id}`);
    expect((await publish(api, second.id)).status).toBe(200);
    await reaches(api, second.id, "polling");
    bot.queue(bot.update(CHAT, "Moved"));
    await until(async () => (await storedRuns(second.id)).length === 1);
  });
});

describe("with a public HTTPS address", () => {
  const publicly = (...given: Parameters<typeof setUp>) => {
    backend.configure({ PORTICO_URL: "https://portico.example.com" });
    return setUp(...given);
  };

  test("a webhook is set, takes only Telegram's calls, and starts one run for an update that comes twice", async () => {
    const { id, bot } = await publicly("webhook");
    expect(bot.webhook).toMatchObject({
      url: expect.stringMatching(/^https:\/\/portico\.example\.com\/hooks\//),
      max_connections: 1,
      allowed_updates: ["message"],
    });
    const update = bot.update(CHAT, "Hi");
    expect((await bot.post(backend.url, update, "wrong")).status).toBe(401);
    for (let time = 0; time < 2; time++) expect((await bot.post(backend.url, update)).status).toBe(200);
    await expect.poll(() => bot.texts(CHAT)).toEqual(["You said: Hi"]);
    expect(await storedRuns(id)).toHaveLength(1);
  });

  test("the webhook follows a pause, a changed token and a delete, and no token is left behind", async () => {
    const { api, cabinet, id, bot, saveToken } = await publicly("webhook");
    await api.put(`/pipelines/${id}/paused`, { paused: true });
    await until(() => !bot.webhook);
    await api.put(`/pipelines/${id}/paused`, { paused: false });
    await until(() => bot.webhook);

    const next = telegram.newBot();
    await saveToken(next.token);
    await until(() => next.webhook && !bot.webhook);
    await saveToken(null);
    await until(() => !next.webhook);
    await saveToken(bot.token);
    await until(() => bot.webhook);

    await api.delete(`/pipelines/${id}`);
    await until(
      async () => !bot.webhook && (await db().select().from(bots)).every((row) => row.cabinetId !== cabinet),
    );
  });

  test("deleting the cabinet takes the webhook down, even if Telegram is away just then", async () => {
    const { api, bot } = await publicly("webhook");
    const tokenHash = hashToken(bot.token);
    bot.intercept = () => telegramError(502, "Bad Gateway");
    await api.request("DELETE", "/cabinet", { name: (await api.get("/cabinet")).name });
    expect((await api.request("GET", "/cabinet")).status).toBe(401);

    bot.intercept = () => false;
    await until(() => !bot.webhook);
    await until(async () => (await db().select().from(bots)).every((row) => row.tokenHash !== tokenHash));
  });

  test("an address that Telegram refuses is polled instead, and the builder is told why", async () => {
    const bot = telegram.newBot();
    bot.intercept = (method) =>
      method === "setWebhook" && telegramError(400, "Bad Request: bad webhook: Failed to resolve host");
    expect((await publicly("polling", echo, bot)).state.detail).toContain("Failed to resolve host");
  });
});
