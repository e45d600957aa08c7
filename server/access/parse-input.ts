import { z } from "zod";
import { Refusal } from "@/server/foundations/refusal";
import { blocking } from "@/server/graph/problem";

export function parseInput<Input extends z.ZodType>(schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input, {
    error: (issue) =>
      issue.code === "invalid_type" && issue.input === undefined ? "It is required." : undefined,
  });
  if (parsed.success) return parsed.data;

  const issues = parsed.error.issues.slice(0, 5);
  const message = issues.map(describeIssue).join(" ");
  if (!issues.every(({ path }) => path[0] === "document"))
    throw new Refusal("invalid", message, { code: "invalid_input" });

  const fix = "Write the document as /api/v1/openapi.json describes it.";
  const problems = issues.map((issue) => blocking("invalid_config", { message: describeIssue(issue), fix }));
  throw new Refusal("invalid", message, { code: "invalid_config", problems });
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const sentence = /[.?!]$/.test(message) ? message : `${message}.`;
  return path.length > 0 ? `\`${path.join(".")}\`: ${sentence}` : sentence;
}
