import { z } from "zod";
import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import type { Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { StepFailure } from "@/server/nodes/failure";
import { guardedFetch } from "@/server/outbound/fetch";
import { scrubber } from "@/server/runtime/walk/scrub";
import { refuseField } from "@/server/secrets/credential-input";
import { connectionFields, readAccess } from "./connection";
import { loadModel } from "./load";

/** A connection as its form has it. With `id`, whatever is left out is that model's. */
export const triedSchema = z.object(connectionFields).partial().extend({ id: idSchema.optional() });

export async function readTried(actor: Actor, input: z.infer<typeof triedSchema>) {
  const stored = input.id === undefined ? undefined : await loadModel(db(), actor, input.id);
  const { provider = stored?.provider, model = stored?.model } = input;
  if (!provider) throw refuseField("provider", "It is required.", "Choose one.");
  return { provider, model, ...readAccess({ ...input, provider }, stored) };
}

/** Calls a provider outside any run, guarded and within a time. A failure is a Refusal, and no key comes out. */
export async function reachProvider<Result extends Value>(
  seconds: number,
  work: (reach: {
    fetch: typeof fetch;
    signal: AbortSignal;
    conceal(secret: string): void;
  }) => Promise<Result>,
): Promise<Result> {
  const signal = AbortSignal.timeout(seconds * 1000);
  const secrets: string[] = [];
  try {
    const result = await work({
      fetch: guardedFetch({ signal, secrets }),
      signal,
      conceal: (secret) => secrets.push(secret),
    });
    return scrubber(secrets)(result);
  } catch (error) {
    if (signal.aborted)
      throw new Refusal("invalid", `The model gave no answer within ${seconds} s. Check that it is up.`, {
        code: "timeout",
      });
    if (!(error instanceof StepFailure)) throw error;
    throw new Refusal("invalid", scrubber(secrets)(error.message), { code: error.code });
  }
}
