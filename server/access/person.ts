import type { z } from "zod";
import { Refusal } from "@/server/foundations/refusal";
import { parseInput } from "./parse-input";

/** Someone who is signed in, whichever cabinet they are in. */
export interface Person {
  id: string;
  name: string;
  email: string;
  emailVerified: boolean;
  staff: boolean;
  sessionId: string;
  /** The cabinet that they last opened. They may have lost access to it since. */
  openCabinetId: string | null;
}

interface Definition<Input extends z.ZodType, Output extends z.ZodType> {
  needs: "person" | "staff";
  maxBodyBytes?: never;
  input: Input;
  output: Output;
  run(person: Person, input: z.output<Input>): Promise<z.input<Output>>;
}

/** A use case about a person's own account, or of the staff console. No API key can call one. */
export type PersonalUseCase<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> = Omit<
  Definition<Input, Output>,
  "run"
> &
  ((person: Person, input: z.input<Input>) => Promise<z.output<Output>>);

export function definePersonalUseCase<Input extends z.ZodType, Output extends z.ZodType>({
  run,
  ...described
}: Definition<Input, Output>): PersonalUseCase<Input, Output> {
  async function call(person: Person, input: z.input<Input>): Promise<z.output<Output>> {
    if (described.needs === "staff" && !person.staff) {
      throw new Refusal("forbidden", "Only support staff can do this.");
    }
    return described.output.parse(await run(person, parseInput(described.input, input)));
  }
  return Object.assign(call, described);
}
