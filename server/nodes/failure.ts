import type { ValueObject } from "@/server/expressions/value";

interface Options {
  /** Another attempt could succeed. */
  retryable?: boolean;
  /** How long the remote asked us to wait first. */
  retryAfterSeconds?: number;
  details?: ValueObject;
}

const brand = Symbol.for("portico.step-failure");

/** Fails a step. The builder reads the message in the trace, so it says what happened and what to do. */
export class StepFailure extends Error {
  readonly [brand] = true;

  constructor(
    readonly code: string,
    message: string,
    readonly options: Options = {},
  ) {
    super(message);
  }

  /** Next bundles its own copy of this class, so the prototype can't tell. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && brand in value;
  }
}

/** The failure that a library wrapped in its own error, such as one from the guarded client. */
export function failureIn(error: unknown): StepFailure | undefined {
  if (error instanceof StepFailure) return error;
  return error instanceof Error ? failureIn(error.cause) : undefined;
}

export function outOfMemory(): StepFailure {
  return new StepFailure(
    "overloaded",
    "The server has too little memory left for this much data. Resume the run later, or handle less at once.",
    { retryable: true },
  );
}
