import { z } from "zod";
import { valueSchema } from "@/server/graph/document";

const stepStatuses = ["running", "waiting", "succeeded", "failed", "skipped"] as const;
export type StepStatus = (typeof stepStatuses)[number];

export const keysSchema = z.record(z.string(), valueSchema);
const errorSchema = z.object({ code: z.string(), message: z.string(), details: keysSchema.optional() });

/** `at` is in milliseconds after the run was accepted. */
const timed = { status: z.enum(stepStatuses), at: z.number(), ms: z.number() };

const attemptSchema = z.object({ ...timed, error: errorSchema.optional(), child: z.string().optional() });

const callSchema = attemptSchema.extend({
  name: z.string(),
  request: valueSchema.optional(),
  result: valueSchema.optional(),
  source: z.enum(["recording", "placeholder"]).optional(),
  /** What it waits for. An approval has this id. */
  waitpoint: z.string().optional(),
  earlier: z.array(attemptSchema),
});

export const turnSchema = z.object({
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
  error: errorSchema.nullish(),
  guessed: z.literal(true).optional(),
  calls: z.array(callSchema),
  turns: z.array(turnSchema).optional(),
});

export type Step = z.infer<typeof stepSchema>;
export type StepCall = Step["calls"][number];

/** The code of the error that a Fail node ends a run with. */
export const ON_PURPOSE = "fail_node";

/** The run ended while this step or call was under way. It counts as skipped, though no simulation left it out. */
export function wasStopped({ error }: Pick<Step, "error">): boolean {
  return error?.code === "interrupted";
}

/** It failed, and no `error` output took the failure. */
export function endedTheRun({ status, follow }: Pick<Step, "status" | "follow">): boolean {
  return status === "failed" && follow === undefined;
}

/** The tool that an agent's call of this name went to, if it went to one. */
export function toolOf(callName: string): string | undefined {
  return /^turn-\d+\/tool-\d+\/(.+)$/.exec(callName)?.[1];
}
