import type { Problem } from "@/server/graph/problem";

/** Every way in which a request is refused, with its HTTP status. */
export const refusalStatus = {
  malformed: 400,
  unauthenticated: 401,
  plan: 402,
  forbidden: 403,
  not_found: 404,
  not_allowed: 405,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  rate_limited: 429,
  unavailable: 503,
} as const;

export type RefusalKind = keyof typeof refusalStatus;

const brand = Symbol.for("portico.refusal");

/** An error meant for the caller. Its message says what is wrong and how to fix it. */
export class Refusal extends Error {
  readonly [brand] = true;
  /** What REST reports; the kind, unless something more exact is given. */
  readonly code: string;
  readonly problems?: Problem[];
  readonly retryAfterSeconds?: number;

  constructor(
    readonly kind: RefusalKind,
    message: string,
    details: { code?: string; problems?: Problem[]; retryAfterSeconds?: number } = {},
  ) {
    super(message);
    this.code = details.code ?? kind;
    this.problems = details.problems;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  /** Next bundles its own copy of this class, so the prototype can't tell. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && brand in value;
  }
}

/** Also the answer for another cabinet's id. */
export function notFound(what: string): Refusal {
  return new Refusal("not_found", `There is no such ${what} in this cabinet.`);
}
