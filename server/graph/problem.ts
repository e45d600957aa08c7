import { z } from "zod";

const problemCodes = [
  "invalid_config",
  "cycle",
  "multiple_parents",
  "start_count",
  "unconnected_output",
  "unconfigured",
  "missing_reference",
  "bad_expression",
  "unknown_key",
  "maybe_key",
  "type_mismatch",
  "key_conflict",
  "breaks_caller",
  "bot_in_use",
  "plan_required",
  "unknown_type",
  "unreachable",
  "contract_drift",
  "unhandled_value",
  "unrouted_port",
  "ignored_field",
  "unheard_answer",
  "json_as_text",
  "exposed_secret",
  "strict_shape",
] as const;

export const problemSchema = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.enum(problemCodes),
  node: z.string().optional(),
  /** The path inside the node's config, joined by dots: `url`, `routes.0.when`, `receivers.1.config.reply`. */
  field: z.string().optional(),
  message: z.string(),
  fix: z.string(),
});

export type Problem = z.infer<typeof problemSchema>;
export type ProblemCode = Problem["code"];

/** What is wrong and how to mend it, before it is tied to a node. */
export type Fault = Pick<Problem, "message" | "fix">;

export function blocking(code: ProblemCode, found: Omit<Problem, "severity" | "code">): Problem {
  return { severity: "error", code, ...found };
}

export function warning(code: ProblemCode, found: Omit<Problem, "severity" | "code">): Problem {
  return { severity: "warning", code, ...found };
}

export function isBlocking(problem: Problem): boolean {
  return problem.severity === "error";
}

/** The message and the fix as one text. Some messages end in their fix already. */
export function withFix({ message, fix }: Fault): string {
  return message.toLowerCase().endsWith(fix.toLowerCase()) ? message : `${message} ${fix}`;
}
