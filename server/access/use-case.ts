import type { z } from "zod";
import { authorize, type Actor, type Level } from "./actor";
import { checkedCall, type CheckedCall, type Work } from "./checked-call";
import { notForSupport, recordLook } from "./support";

interface Terms {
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
}

/** A use case inside one cabinet. */
export type UseCase<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> = Terms &
  CheckedCall<Actor, Input, Output>;

export function defineUseCase<Input extends z.ZodType, Output extends z.ZodType>({
  input,
  output,
  run,
  ...terms
}: Terms & Work<Actor, Input, Output>): UseCase<Input, Output> {
  function admit(actor: Actor): void {
    if (!actor.support) authorize(actor, terms.needs);
    else if (!terms.support) throw notForSupport();
  }

  async function runAndRecord(actor: Actor, parsed: z.output<Input>) {
    const result = await run(actor, parsed);
    if (actor.support && typeof terms.support === "string") await recordLook(actor, terms.support, parsed);
    return result;
  }

  return Object.assign(checkedCall({ input, output, run: runAndRecord }, admit), terms);
}
