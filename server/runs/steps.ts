import { z } from "zod";
import { valueSchema } from "@/server/graph/document";
import { stepStatuses } from "@/server/runtime/entry";

const keysSchema = z.record(z.string(), valueSchema);
const errorSchema = z.object({ code: z.string(), message: z.string(), details: keysSchema.optional() });

/** `at` is in milliseconds after the run was accepted. */
const timed = { status: z.enum(stepStatuses), at: z.number(), ms: z.number() };

const attemptSchema = z.object({ ...timed, error: errorSchema.optional(), child: z.string().optional() });

const callSchema = attemptSchema.extend({
  name: z.string(),
  request: valueSchema.optional(),
  result: valueSchema.optional(),
  source: z.enum(["recording", "placeholder"]).optional(),
  earlier: z.array(attemptSchema),
});

const turnSchema = z.object({
  turn: z.number(),
  keys: keysSchema,
  collected: valueSchema.optional(),
  finished: z.boolean(),
});

export const stepSchema = z.object({
  node: z.string(),
  place: z.string().optional(),
  ...timed,
  produced: keysSchema,
  follow: z.string().optional(),
  error: errorSchema.nullable(),
  guessed: z.literal(true).optional(),
  calls: z.array(callSchema),
  turns: z.array(turnSchema).optional(),
});
