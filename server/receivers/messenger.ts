import { z } from "zod";
import { ANY, listOf, objectOf, TEXT } from "@/server/expressions/types";
import type { Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import type { SecretRef } from "@/server/graph/config";
import { valueSchema } from "@/server/graph/document";
import { field, fixedKey } from "@/server/graph/field";
import type { Delivery, Reply } from "./context";
import { byHand, customerKeys } from "./customer";
import { defineReceiver } from "./define";
import { parseBody, parseForm } from "./parse-body";
import { factsFor } from "./reply-address";
import { isSameSecret, verifySignature } from "./signatures";

const batchSchema = z.object({
  object: z.literal("page"),
  entry: z.array(z.object({ messaging: z.array(z.unknown()).default([]) })),
});

const eventSchema = z.object({
  sender: z.object({ id: z.string() }),
  timestamp: z.number().default(0),
  message: z
    .object({
      mid: z.string(),
      text: z.string().optional(),
      is_echo: z.boolean().optional(),
      attachments: z.array(z.object({ type: z.string(), payload: valueSchema.optional() })).optional(),
    })
    .optional(),
  /** A pressed button, such as Get Started. */
  postback: z.object({ mid: z.string(), title: z.string() }).optional(),
});

export const messenger = defineReceiver({
  kind: "messenger",
  title: "Messenger",
  summary: "Starts a run for each message to a Facebook page.",
  icon: "brand-messenger",
  hasUrl: true,
  fields: {
    page_access_token: field.secret({
      label: "Page access token",
      help: "From the Messenger settings of your Meta app.",
      required: true,
      onDelete: "Answers will no longer be sent.",
    }),
    app_secret: field.secret({
      label: "App secret",
      help: "From the app's basic settings. Each call is checked against it.",
      required: true,
      onDelete: "Every message will be refused.",
    }),
    verify_token: field.secret({
      label: "Verify token",
      help: "Make one up, and give Meta the same with the callback URL.",
      required: true,
    }),
  },
  produces: [
    ...customerKeys,
    fixedKey("input.attachments", listOf(objectOf({ kind: TEXT, content: ANY })), {
      help: "Images, voice messages and other attachments, as Messenger describes them.",
    }),
  ],
  open: (config) => ({
    ...byHand({ attachments: [] }),
    async receive(inbound, { now, secret }) {
      // A secret is often pasted with a space or a line break after it. With none saved, nothing matches.
      const pasted = async (ref: SecretRef) => (await secret(ref))?.trim() ?? "";
      if (inbound.method === "GET") {
        return { deliveries: [], reply: shakeHands(inbound.query, await pasted(config.verify_token)) };
      }
      verifySignature(inbound, { scheme: "sha256", secret: await pasted(config.app_secret) }, now);
      return { deliveries: deliveriesOf(await parseBody(inbound)), reply: { status: 200 }, hold: true };
    },
  }),
});

function shakeHands(query: string, expected: string): Reply {
  const { "hub.mode": mode, "hub.verify_token": given, "hub.challenge": challenge } = parseForm(query);
  if (mode === "subscribe" && expected && isSameSecret(given, expected)) {
    return { status: 200, headers: { "content-type": "text/plain" }, body: challenge ?? "" };
  }
  throw new Refusal("forbidden", "The verify token doesn't match. Give Meta the one saved on the receiver.");
}

/** Each event is read by itself, so one of a kind that we don't know doesn't lose the others. */
function deliveriesOf(body: Value): Delivery[] {
  const entries = batchSchema.safeParse(body).data?.entry ?? [];
  return entries
    .flatMap(({ messaging }) => messaging)
    .flatMap((event) => eventSchema.safeParse(event).data ?? [])
    .sort((a, b) => a.timestamp - b.timestamp)
    .flatMap((event) => deliveryOf(event) ?? []);
}

function deliveryOf({ sender, message, postback }: z.infer<typeof eventSchema>): Delivery | undefined {
  const id = message?.mid ?? postback?.mid;
  if (id === undefined || message?.is_echo) return undefined;
  return {
    input: {
      text: message?.text ?? postback?.title ?? "",
      sender: sender.id,
      conversation: sender.id,
      attachments: (message?.attachments ?? []).map(({ type, payload = null }) => ({
        kind: type,
        content: payload,
      })),
    },
    id,
    conversation: sender.id,
    facts: factsFor({ kind: "messenger", recipient: sender.id }),
  };
}
