import { randomBytes } from "node:crypto";
import { z } from "zod";
import { TEXT } from "@/server/expressions/types";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { fixedKey } from "@/server/graph/field";
import type { Receiver } from "./context";
import { factsFor } from "./reply-address";

/** The keys of every receiver that takes a customer's messages. */
export const customerKeys = [
  fixedKey("input.text", TEXT, { help: "What the customer wrote." }),
  fixedKey("input.sender", TEXT, { help: "The customer's id in this channel." }),
  fixedKey("input.conversation", TEXT, { help: "The same for every message of one conversation." }),
];

const payloadSchema = z.object({
  text: z.string(),
  sender: z.coerce.string().optional(),
  conversation: z.coerce.string().optional(),
});

/** Tests and replays of a customer's message. `blanks` are the receiver's other keys, as a test has them. */
export function byHand(blanks: ValueObject = {}): Omit<Receiver, "receive"> {
  return {
    sample: () => ({ text: "Hello" }),
    payloadOf: (input) => pick(input, ["text", ...Object.keys(blanks)]),

    fromPayload(payload, original = {}) {
      const { text, sender = "tester", conversation = randomBytes(8).toString("hex") } = readPayload(payload);
      const others = { ...blanks, ...pick(payload, Object.keys(blanks)) };
      // A replay stays in its run's conversation, and answers that customer.
      if ("entry_kind" in original) {
        return { input: { ...others, ...pick(original, ["sender", "conversation"]), text } };
      }
      return {
        input: { ...others, sender, conversation, text },
        // Whatever a test calls its conversation, it shares no memory with a real customer.
        conversation: `test/${conversation}`,
        facts: factsFor({ kind: "test" }),
      };
    },
  };
}

function readPayload(payload: Value): z.infer<typeof payloadSchema> {
  const parsed = payloadSchema.safeParse(typeof payload === "string" ? { text: payload } : payload);
  if (parsed.success) return parsed.data;
  throw new Refusal(
    "invalid",
    'The payload has no `text`. Give the customer\'s message, as in {"text": "Hello"}.',
    {
      code: "shape_mismatch",
    },
  );
}

function pick(value: Value, names: string[]): ValueObject {
  const entries = isObject(value) ? Object.entries(value) : [];
  return Object.fromEntries(entries.filter(([name]) => names.includes(name)));
}
