import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import type { ConfigOf } from "@/server/graph/config";
import { MASK } from "@/server/http/mask";
import type { Delivery } from "../context";
import type { Scheme } from "../signatures";
import { webhookFields } from "./fields";

type Config = ConfigOf<typeof webhookFields>;

const idHeaders = [
  "idempotency-key",
  "webhook-id",
  "x-github-delivery",
  "x-shopify-webhook-id",
  "x-shopify-event-id",
];

/** These senders name the event in its body. */
const idFields: Partial<Record<Scheme, string>> = { stripe: "id", slack: "event_id" };

export function withConversation(config: Config, input: ValueObject, now: number): Delivery {
  const conversation = evaluate(config, "conversation", input, now);
  return conversation === undefined ? { input } : { input: { ...input, conversation }, conversation };
}

export function deliveryIdOf(
  config: Config,
  input: { body: Value; headers: Record<string, string> },
  now: number,
): string | undefined {
  if (config.dedupe) return evaluate(config, "dedupe", input, now);

  const header = idHeaders.find((name) => input.headers[name]);
  if (header) return input.headers[header];
  const idField = idFields[config.signature];
  return idField && isObject(input.body) ? asName(input.body[idField]) : undefined;
}

function evaluate(config: Config, name: "conversation" | "dedupe", input: ValueObject, now: number) {
  const refusal = (reason: string) =>
    new Refusal(
      "invalid",
      `The ${webhookFields[name].label.toLowerCase()} can't be read from this call. ${reason}`,
    );

  let value: Value | undefined;
  try {
    value = config[name]?.({ input, exchange: {}, now });
  } catch (error) {
    throw refusal(error instanceof Error ? error.message : String(error));
  }
  // Every caller would get the same name: one conversation for all, or one run ever.
  if (value === MASK)
    throw refusal("It is taken from a credential, which is masked. Take it from another value.");
  return asName(value);
}

function asName(value: Value | undefined): string | undefined {
  if (value === undefined || value === null || value === "") return undefined;
  return typeof value === "string" ? value : stringifyJson(value);
}
