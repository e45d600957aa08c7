import { createHmac, hash } from "node:crypto";
import { z } from "zod";
import { ANY, listOf, objectOf, TEXT } from "@/server/expressions/types";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { field, fixedKey } from "@/server/graph/field";
import type { Delivery } from "./context";
import { byHand, customerKeys } from "./customer";
import { defineReceiver } from "./define";
import { parseBody } from "./parse-body";
import { factsFor } from "./reply-address";
import { isSameSecret } from "./signatures";

export const SECRET_HEADER = "x-telegram-bot-api-secret-token";

/** An animation is also a `document`, and a venue a `location`, so the first that a message has names it. */
const ATTACHMENTS = [
  "photo",
  "voice",
  "animation",
  "video",
  "video_note",
  "audio",
  "document",
  "sticker",
  "contact",
  "location",
  "rich_message",
  "story",
  "poll",
  "checklist",
  "dice",
];

const updateSchema = z.object({
  update_id: z.number(),
  message: z.object({
    chat: z.object({ id: z.number() }),
    from: z.object({ id: z.number(), first_name: z.string(), last_name: z.string().optional() }).optional(),
    text: z.string().optional(),
    caption: z.string().optional(),
    message_thread_id: z.number().optional(),
    is_topic_message: z.boolean().optional(),
    /** All who write to a channel share one chat, and each has a topic in it. */
    direct_messages_topic: z.object({ topic_id: z.number() }).optional(),
  }),
});

/** What Telegram sends back with each update. It changes with the token, and tells nothing about it. */
export function webhookSecretOf(botToken: string): string {
  return createHmac("sha256", botToken.trim()).update("portico webhook").digest("base64url");
}

export const telegram = defineReceiver({
  kind: "telegram",
  title: "Telegram",
  summary: "Starts a run for each message to a Telegram bot.",
  icon: "brand-telegram",
  hasUrl: true,
  fields: {
    bot_token: field.secret({
      label: "Bot token",
      help: "In Telegram, send /newbot to @BotFather, and paste the token that it gives.",
      required: true,
      onDelete: "The bot will be disconnected, and will stop answering.",
    }),
  },
  produces: [
    ...customerKeys,
    fixedKey("input.sender_name", TEXT, { help: "The name in the customer's profile." }),
    fixedKey("input.attachments", listOf(objectOf({ kind: TEXT, content: ANY })), {
      help: "A photo, a voice message or another attachment, as Telegram describes it.",
    }),
  ],
  open: (config) => ({
    ...byHand({ sender_name: "Tester", attachments: [] }),
    async receive(inbound, { secret }) {
      const botToken = await secret(config.bot_token);
      if (!botToken || !isSameSecret(inbound.headers[SECRET_HEADER], webhookSecretOf(botToken))) {
        throw new Refusal("unauthenticated", "Only Telegram calls this address, with the bot's secret.", {
          code: "bad_signature",
        });
      }
      const delivery = deliveryOf(await parseBody(inbound), botToken);
      return { deliveries: delivery ? [delivery] : [], reply: { status: 200 } };
    },
  }),
});

/** Nothing for an edit, a member joining or any other update that isn't a new message. */
function deliveryOf(update: Value, botToken: string): Delivery | undefined {
  const parsed = updateSchema.safeParse(update);
  if (!parsed.success || !isObject(update) || !isObject(update.message)) return undefined;
  const { chat, from, text, caption, message_thread_id, is_topic_message } = parsed.data.message;
  const attachments = attachmentsOf(update.message);
  if (text === undefined && attachments.length === 0) return undefined;

  const topic = is_topic_message ? message_thread_id : undefined;
  const directTopic = parsed.data.message.direct_messages_topic?.topic_id;
  const conversation = [chat.id, directTopic ?? topic].filter((part) => part !== undefined).join("/");
  // A token begins with its bot's id, which outlasts a new token.
  const bot = hash("sha256", botToken.trim().split(":", 1).join());
  return {
    input: {
      text: text ?? caption ?? "",
      sender: String(from?.id ?? chat.id),
      sender_name: [from?.first_name, from?.last_name].filter(Boolean).join(" "),
      conversation,
      attachments,
    },
    id: `${bot}/${parsed.data.update_id}`,
    conversation,
    facts: factsFor({ kind: "telegram", chat: chat.id, topic, directTopic }),
  };
}

function attachmentsOf(message: ValueObject): ValueObject[] {
  const kind = ATTACHMENTS.find((name) => name in message);
  if (!kind) return [];
  // A photo comes in several sizes, the largest last.
  return [{ kind, content: [message[kind]].flat().at(-1) ?? null }];
}
