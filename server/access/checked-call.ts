import type { z } from "zod";
import { parseInput } from "./parse-input";

/** What every use case declares, whoever may call it. */
export interface Work<Caller, Input extends z.ZodType, Output extends z.ZodType> {
  input: Input;
  /** Times are ISO text. Whatever isn't declared here is dropped, so a column can't leak by accident. */
  output: Output;
  run(caller: Caller, input: z.output<Input>): Promise<z.input<Output>>;
}

export type CheckedCall<Caller, Input extends z.ZodType, Output extends z.ZodType> = {
  input: Input;
  output: Output;
} & ((caller: Caller, input: z.input<Input>) => Promise<z.output<Output>>);

/** Pages, tRPC, REST and MCP get only this and never `run`, so none of them can skip a check. */
export function checkedCall<Caller, Input extends z.ZodType, Output extends z.ZodType>(
  { input, output, run }: Work<Caller, Input, Output>,
  admit: (caller: Caller) => void,
): CheckedCall<Caller, Input, Output> {
  async function call(caller: Caller, given: z.input<Input>): Promise<z.output<Output>> {
    admit(caller);
    return output.parse(await run(caller, parseInput(input, given)));
  }
  return Object.assign(call, { input, output });
}
