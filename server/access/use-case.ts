import { z } from "zod";
import { blocking } from "@/server/graph/problem";
import { Refusal } from "@/server/refusal";
import { authorize, type Actor, type Level } from "./actor";
import { notForSupport, recordLook } from "./support";

interface Definition<Input extends z.ZodType, Output extends z.ZodType> {
  /** One sentence, shown in the API reference. */
  summary: string;
  needs: Level;
  /** For an upload, which needs more room than a request usually gets. */
  maxBodyBytes?: number;
  /**
   * Lets support staff call it under a grant, whatever it needs. Give the audit action that records their
   * look, such as `run.view`; or `true`, if it shows none of the customer's work or audits itself.
   */
  support?: string | true;
  input: Input;
  /** Times are ISO text. Whatever isn't declared here is dropped, so a column can't leak by accident. */
  output: Output;
  run(actor: Actor, input: z.output<Input>): Promise<z.input<Output>>;
}

/** Pages, tRPC, REST and MCP all call a use case the same way, so its checks can't be skipped. */
export type UseCase<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> = Omit<
  Definition<Input, Output>,
  "run"
> &
  ((actor: Actor, input: z.input<Input>) => Promise<z.output<Output>>);

export function defineUseCase<Input extends z.ZodType, Output extends z.ZodType>({
  run,
  ...described
}: Definition<Input, Output>): UseCase<Input, Output> {
  async function call(actor: Actor, input: z.input<Input>): Promise<z.output<Output>> {
    if (!actor.support) authorize(actor, described.needs);
    else if (!described.support) throw notForSupport();

    const parsed = parseInput(described.input, input);
    const output = described.output.parse(await run(actor, parsed));
    if (actor.support && typeof described.support === "string")
      await recordLook(actor, described.support, parsed);
    return output;
  }
  return Object.assign(call, described);
}

export function parseInput<Input extends z.ZodType>(schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input);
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

/** Any text may be asked for: what isn't an id is just not found. */
export const idSchema = z
  .string()
  .max(200)
  .regex(/^[^\0]+$/, "Give an id.");

/** One line that a person typed, such as a name. */
export function lineSchema(max = 200) {
  return z
    .string()
    .trim()
    .min(1, "It can't be empty.")
    .max(max)
    .regex(/^[^\0]*$/, "Remove the NUL character.");
}

/** A time in an output: the use case gives a Date, and the caller gets ISO text. */
export const timeSchema = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.iso.datetime());
