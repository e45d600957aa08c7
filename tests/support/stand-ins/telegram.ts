import { EventEmitter, once } from "node:events";
import { z } from "zod";
import { call, type Json } from "../rest";
import { startRemote, type RemoteReply } from "./remote";

const allowedUpdates = z.array(z.string()).optional();

/** The methods and fields that Portico has use for. Telegram has more, which are refused here to be noticed. */
const telegramMethods = {
  getMe: z.strictObject({}),
  setWebhook: z.strictObject({
    url: z.string(),
    secret_token: z
      .string()
      .regex(/^[\w-]{1,256}$/)
      .optional(),
    max_connections: z.int().min(1).max(100).optional(),
    allowed_updates: allowedUpdates,
  }),
  deleteWebhook: z.strictObject({ drop_pending_updates: z.boolean().optional() }),
  getUpdates: z.strictObject({
    offset: z.int().optional(),
    limit: z.int().min(1).max(100).optional(),
    timeout: z.int().optional(),
    allowed_updates: allowedUpdates,
  }),
  sendMessage: z.strictObject({
    chat_id: z.union([z.int(), z.string()]),
    message_thread_id: z.int().optional(),
    direct_messages_topic_id: z.int().optional(),
    text: z.string(),
  }),
};

type Method = keyof typeof telegramMethods;

export function telegramError(code: number, description: string, parameters?: object): RemoteReply {
  return { status: code, body: { ok: false, error_code: code, description, parameters } };
}

function ok(result: unknown): RemoteReply {
  return { body: { ok: true, result } };
}

export const PHOTO = [90, 800].map((size) => ({
  file_id: `photo-${size}`,
  file_unique_id: `u${size}`,
  width: size,
  height: size,
}));
export const VOICE = { file_id: "voice-1", file_unique_id: "v1", duration: 3 };

/** One bot, as Telegram keeps it. */
export class StandInBot {
  webhook?: { url: string; secret_token?: string; max_connections?: number; allowed_updates?: string[] };
  /** The updates that no poller has confirmed. */
  pending: Json[] = [];
  readonly sent: {
    chat_id: number;
    message_thread_id?: number;
    direct_messages_topic_id?: number;
    text: string;
  }[] = [];
  /** The pollers that a second one has ended. */
  conflicts = 0;
  isPolled = false;
  /** Answers a call in Telegram's place, when it gives a reply. */
  intercept?: (method: Method, fields: Json) => RemoteReply | undefined | false;

  private readonly events = new EventEmitter();
  private readonly chats = new Set<number>();
  /** Those that hold a channel's direct messages. */
  private readonly directChats = new Set<number>();
  private lastId = 0;

  constructor(readonly token: string) {}

  /** A customer's message, as an update that isn't delivered yet. */
  update(chat: number, content: string | object): Json {
    this.chats.add(chat);
    const message = {
      ...this.envelope(chat),
      from: { id: Math.abs(chat), is_bot: false, first_name: "Customer" },
      ...(typeof content === "string" ? { text: content } : content),
    };
    if ("direct_messages_topic" in message) this.directChats.add(chat);
    return { update_id: 5000 + this.lastId, message };
  }

  /** Keeps an update for the poller. */
  queue(update: Json): void {
    this.pending.push(update);
    this.events.emit("news", "update");
  }

  /** Calls the webhook. Its public address stands for the Portico at `origin`, as behind a proxy. */
  post(origin: string, update: Json, secret = this.webhook?.secret_token ?? "") {
    if (!this.webhook) throw new Error("The bot has no webhook.");
    return call("POST", origin + new URL(this.webhook.url).pathname, update, {
      "x-telegram-bot-api-secret-token": secret,
    });
  }

  texts(chat: number): string[] {
    return this.sent.filter(({ chat_id }) => chat_id === chat).map(({ text }) => text);
  }

  answer(method: Method, fields: Json, gone: AbortSignal): RemoteReply | Promise<RemoteReply | undefined> {
    switch (method) {
      case "getMe":
        return ok({
          id: parseInt(this.token),
          is_bot: true,
          first_name: "Shop",
          username: "example_shop_bot",
        });
      case "setWebhook":
        return this.setWebhook(fields);
      case "deleteWebhook":
        this.webhook = undefined;
        if (fields.drop_pending_updates) this.pending = [];
        return ok(true);
      case "getUpdates":
        return this.getUpdates(fields, gone);
      case "sendMessage":
        return this.sendMessage(fields);
    }
  }

  private envelope(chat: number) {
    return {
      message_id: ++this.lastId,
      date: Math.floor(Date.now() / 1000),
      chat: { id: chat, type: chat < 0 ? "supergroup" : "private" },
    };
  }

  private setWebhook(fields: Json): RemoteReply {
    const { protocol, port } = new URL(fields.url);
    if (protocol !== "https:" || !["", "80", "88", "8443"].includes(port))
      return telegramError(400, "Bad Request: bad webhook: it needs HTTPS on port 443, 80, 88 or 8443");
    this.webhook = fields;
    this.events.emit("news", "webhook");
    return ok(true);
  }

  private async getUpdates({ offset = 0, limit = 100, timeout = 0 }: Json, gone: AbortSignal) {
    if (this.webhook) return telegramError(409, "Conflict: can't use getUpdates while a webhook is active");
    this.events.emit("news", "poller");
    this.pending = this.pending.filter(({ update_id }) => update_id >= offset);

    if (this.pending.length === 0 && timeout > 0) {
      const signal = AbortSignal.any([gone, AbortSignal.timeout(timeout * 1000)]);
      this.isPolled = true;
      const [news] = await once(this.events, "news", { signal }).catch(() => []);
      this.isPolled = false;
      if (gone.aborted) return undefined;
      if (news === "poller") this.conflicts++;
      if (news === "poller" || news === "webhook")
        return telegramError(409, "Conflict: terminated by another request");
    }
    return ok(this.pending.slice(0, limit));
  }

  private sendMessage(fields: Json): RemoteReply {
    const { chat_id: chat, text } = fields;
    if (!this.chats.has(Number(chat))) return telegramError(400, "Bad Request: chat not found");
    if (this.directChats.has(Number(chat)) && !fields.direct_messages_topic_id)
      return telegramError(400, "Bad Request: channel direct messages topic must be specified");
    if (text.trim() === "") return telegramError(400, "Bad Request: message text is empty");
    if (text.length > 4096) return telegramError(400, "Bad Request: message is too long");
    if (!text.isWellFormed()) return telegramError(400, "Bad Request: text must be encoded in UTF-8");
    this.sent.push(fields);
    return ok({ ...this.envelope(Number(chat)), text });
  }
}

/** The Bot API on loopback. Give Portico its `url` as PORTICO_TELEGRAM_URL. */
export async function startTelegram() {
  const bots = new Map<string, StandInBot>();
  const remote = await startRemote(async ({ path, body }, response) => {
    const [, token = "", name = ""] = /^\/bot(\d+:[\w-]+)\/(\w+)$/.exec(path) ?? [];
    const bot = bots.get(token);
    if (token && !bot) return telegramError(401, "Unauthorized");
    const [method, schema] = Object.entries(telegramMethods).find(([known]) => known === name) ?? [];
    if (!bot || !schema) return telegramError(404, "Not Found");

    const fields = schema.safeParse(body || {});
    if (!fields.success) return telegramError(400, `Bad Request: ${z.prettifyError(fields.error)}`);
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    // It was found among the methods.
    const known = method as Method;
    return bot.intercept?.(known, fields.data) || bot.answer(known, fields.data, gone.signal);
  });

  function newBot(token = `${7_000_000 + bots.size}:${crypto.randomUUID()}`): StandInBot {
    const bot = new StandInBot(token);
    bots.set(token, bot);
    return bot;
  }
  return { ...remote, newBot };
}
