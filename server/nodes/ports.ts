import type { Value } from "@/server/expressions/value";
import type { SecretRef } from "@/server/graph/config";

/**
 * The outside world, for one attempt at an effect. A node can reach it nowhere else, which is why a
 * simulation can't. `server/wiring.ts` builds it.
 */
export interface World {
  /** The same for every attempt at this effect, also after a crash. */
  idempotencyKey: string;
  /** Aborts at the node's timeout, and when the run ends. */
  signal: AbortSignal;
  /** Has this text scrubbed from the effect's result and error. Opened secrets already are. */
  conceal(secret: string): void;
}

/** Our own data, inside the transaction that writes the step's journal entry. */
export interface Stores {
  /** Starts a run of another pipeline at its sub-pipeline receiver, and gives its id. */
  callPipeline(call: {
    pipelineId: string;
    payload: Value;
    secret: SecretRef;
    waitpointId?: string;
  }): Promise<string>;
}
