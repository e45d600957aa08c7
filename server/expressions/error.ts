/**
 * - `bad_expression`: it doesn't parse. Thrown when compiling; the others are thrown when evaluating.
 * - `missing_key`: a key or a field isn't there.
 * - `type_mismatch`: a value has the wrong type.
 * - `bad_value`: the type is right and the value isn't, as in a division by zero.
 * - `expression_limit`: it takes too long, or its result is too large.
 */
export type ExpressionErrorCode =
  "bad_expression" | "missing_key" | "type_mismatch" | "bad_value" | "expression_limit";

/** Offsets into the source. */
export interface Span {
  from: number;
  to: number;
}

export class ExpressionError extends Error {
  override readonly name = "ExpressionError";

  constructor(
    readonly code: ExpressionErrorCode,
    readonly reason: string,
    readonly fix: string,
    readonly span?: Span,
  ) {
    super(`${reason} ${fix}`);
  }
}
