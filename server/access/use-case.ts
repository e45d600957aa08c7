import { z } from "zod";
import { authorize, type Actor, type Level } from "./actor";
import { parseInput } from "./parse-input";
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
