import { ExpressionError } from "./error";
import type { Value } from "./value";

/** Work is counted, not timed, so that every walk of a run gets the same result. */
const MAX_STEPS = 5_000_000;
/** Only for the work that can't be counted. */
const MAX_MS = 500;
const CHARACTERS_PER_STEP = 16;
const MAX_SIZE = 16_000_000;
/** Twice what a body may have, which leaves room to wrap one. */
const MAX_DEPTH = 128;

// An evaluation is synchronous and never starts another, so one counter serves them all.
let stepsLeft = MAX_STEPS;
let msLeft = MAX_MS;
let paidFor: Set<string> | undefined;

export function resetBudget(): void {
  stepsLeft = MAX_STEPS;
  msLeft = MAX_MS;
  paidFor = undefined;
}

/** For work that is cached. Charging by what the cache holds would make the result depend on other runs. */
export function spendOnce(work: string, steps: number): void {
  paidFor ??= new Set();
  if (paidFor.has(work)) return;
  paidFor.add(work);
  spend(steps);
}

export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw tooMuchWork();
}

export function timed<Result>(work: () => Result): Result {
  const start = performance.now();
  const result = work();
  msLeft -= performance.now() - start;
  if (msLeft >= 0) return result;
  throw new ExpressionError(
    "expression_limit",
    `The expression searches for longer than the limit of ${MAX_MS} ms.`,
    "Simplify the pattern, or give it less text.",
  );
}

function tooMuchWork(): ExpressionError {
  return new ExpressionError(
    "expression_limit",
    "The expression takes more work than the limit of 5 million steps allows.",
    "Give it less data, or avoid a loop inside a loop.",
  );
}

/** Call it before making a text of this length. */
export function spendOnText(length: number): void {
  if (length > MAX_SIZE) throw tooLarge();
  spend(length / CHARACTERS_PER_STEP);
}

/** The cost of going once through a text or a list. */
export function spendOn(value: Value): void {
  if (typeof value === "string") spendOnText(value.length);
  else if (Array.isArray(value)) spend(value.length);
}

/** `[x, x]` doubles a value in one step by sharing it, so size is measured apart from work. */
export function measure(value: Value): number {
  return addSize(value, 0, 0);
}

function addSize(value: Value, before: number, depth: number): number {
  let size = before + (typeof value === "string" ? value.length + 3 : 4);
  if (size > MAX_SIZE) throw tooLarge();
  if (typeof value !== "object" || value === null) return size;
  if (depth === MAX_DEPTH) {
    const reason = `The value is nested deeper than the limit of ${MAX_DEPTH} levels.`;
    throw new ExpressionError("expression_limit", reason, "Flatten it.");
  }

  if (Array.isArray(value)) {
    for (const item of value) size = addSize(item, size, depth + 1);
  } else {
    for (const name in value) size = addSize(value[name] ?? null, size + name.length, depth + 1);
  }
  return size;
}

function tooLarge(): ExpressionError {
  const reason = "The value is larger than the limit of 16 MB.";
  return new ExpressionError("expression_limit", reason, "Keep only the fields that you need.");
}
