import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { Refusal } from "@/server/foundations/refusal";
import { MAX_CHAT_TEXT } from "@/server/graph/chat";
import { field } from "@/server/graph/field";
import { byHand, customerKeys } from "./customer";
import { defineReceiver } from "./define";
import { parseBody } from "./parse-body";
import { factsFor } from "./reply-address";

export const DEFAULT_CHAT_TITLE = "Chat";

const KEY_FAULT =
  "`conversation` must be 22 to 200 random letters, digits, - or _. Leave it out to be given a new one.";
const TEXT_FAULT = 'Send JSON with the message in `text`, as in {"text": "Hello"}.';

/** Whoever holds the key reads the conversation, so one that could be guessed is refused. */
const keySchema = z.string(KEY_FAULT).regex(/^[\w-]{22,200}$/, KEY_FAULT);

const messageSchema = z.object(
  {
    text: z
      .string(TEXT_FAULT)
      .regex(/\S/, "`text` is empty. Write a message.")
      .max(MAX_CHAT_TEXT, `A message has at most ${MAX_CHAT_TEXT} characters. Send it in parts.`),
    conversation: keySchema.default(newKey),
    id: z.string("`id` must be text.").min(1).max(200, "`id` has at most 200 characters.").default(newKey),
    wait: z.boolean("`wait` must be true or false.").default(true),
  },
  TEXT_FAULT,
);

function newKey(): string {
  return randomBytes(24).toString("base64url");
}

function read<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Refusal("invalid", parsed.error.issues.map(({ message }) => message).join(" "));
}

/** Runs, traces and HTTP calls see only this digest, so none of them can speak or read as the visitor. */
export function conversationOfKey(key: unknown): string {
  return hash("sha256", read(keySchema, key), "hex").slice(0, 24);
}

export const chat = defineReceiver({
  kind: "chat",
  title: "Chat",
  summary: "A public chat page, which a site can embed.",
  icon: "message-circle",
  hasUrl: true,
  fields: {
    title: field.text({ label: "Title", default: DEFAULT_CHAT_TITLE }),
    greeting: field.text({
      label: "Greeting",
      help: "What a visitor sees before writing.",
      placeholder: "Hello! How can we help?",
      multiline: true,
    }),
  },
  produces: customerKeys,
  open: () => ({
    ...byHand(),
    async receive(inbound, { token }) {
      if (inbound.method === "GET" || inbound.method === "HEAD") {
        return { deliveries: [], reply: { status: 302, headers: { location: `/chat/${token}` } } };
      }
      if (inbound.method !== "POST") throw new Refusal("not_allowed", "Use POST to send a message.");

      const { text, conversation: key, id, wait } = read(messageSchema, await parseBody(inbound));
      const conversation = conversationOfKey(key);
      const delivery = {
        input: { text, sender: conversation, conversation },
        id: `${conversation}/${id}`,
        conversation,
        facts: factsFor({ kind: "chat", conversation, message: id }),
      };
      return { delivery, answer: { key, conversation, message: id, wait } };
    },
  }),
});
