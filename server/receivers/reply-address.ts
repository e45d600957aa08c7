import { z } from "zod";
import type { ValueObject } from "@/server/expressions/value";

const replyToSchema = z.discriminatedUnion("kind", [
  /** A builder plays the customer, and reads the answers from the trace. */
  z.object({ kind: z.literal("test") }),
  z.object({ kind: z.literal("chat"), conversation: z.string(), message: z.string() }),
  z.object({
    kind: z.literal("telegram"),
    chat: z.number(),
    topic: z.number().optional(),
    directTopic: z.number().optional(),
  }),
  z.object({ kind: z.literal("messenger"), recipient: z.string() }),
]);

const factsSchema = z.object({
  replyTo: replyToSchema,
  origin: z.object({ pipeline: z.string(), receiver: z.string() }),
});

/** The customer's place in a channel. */
export type ReplyTo = z.infer<typeof replyToSchema>;

/** Where answers go, and the receiver that the message came in by. */
export type ReplyAddress<Kind extends ReplyTo["kind"] = ReplyTo["kind"]> = Extract<ReplyTo, { kind: Kind }> &
  z.infer<typeof factsSchema>["origin"];

export function factsFor(replyTo: ReplyTo): ValueObject {
  return { replyTo };
}

/** Undefined for a run that no customer's message started. */
export function replyAddressOf(facts: ValueObject | undefined): ReplyAddress | undefined {
  if (!facts?.replyTo) return undefined;
  const { replyTo, origin } = factsSchema.parse(facts);
  return { ...replyTo, ...origin };
}
