import { z } from "zod";
import { isObject } from "@/server/expressions/value";
import type { StepCall } from "./step";

export const tokensSchema = z.object({ input: z.number(), output: z.number() });
export type Tokens = z.infer<typeof tokensSchema>;

/** What these calls used, by the `usage` in their results. Undefined when none of them reports any. */
export function tokensOf(calls: Pick<StepCall, "result">[]): Tokens | undefined {
  let sum: Tokens | undefined;
  for (const { result = null } of calls) {
    const usage = isObject(result) ? (result.usage ?? null) : null;
    if (!isObject(usage)) continue;
    const { inputTokens, outputTokens } = usage;
    if (typeof inputTokens !== "number" && typeof outputTokens !== "number") continue;
    sum ??= { input: 0, output: 0 };
    if (typeof inputTokens === "number") sum.input += inputTokens;
    if (typeof outputTokens === "number") sum.output += outputTokens;
  }
  return sum;
}
