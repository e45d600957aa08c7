import { ExpressionError } from "../error";
import { ANY, listOf, NUMBER, objectOf, TEXT, type ValueType } from "../types";
import type { Numeric, Scope, Value, ValueObject } from "../value";

export interface FunctionDoc {
  name: string;
  /** `round(number, digits?)` */
  signature: string;
  summary: string;
  example: string;
}

/** One declaration serves the checker, the checks at run time, completion and the docs. */
export interface Builtin extends FunctionDoc {
  parameters: Parameter<unknown>[];
  required: number;
  returns(args: ValueType[]): ValueType;
  /** Otherwise a call is charged for the size of each argument. */
  countsOwnWork: boolean;
  run(args: Value[], scope: Scope): Value;
}

/** A parameter's type, together with what its values are to TypeScript. */
export interface Parameter<Native> {
  type: ValueType;
  optional?: boolean;
  /** Throws for a text that the function would refuse, so that a literal one is found before publishing. */
  vet?(literal: string): unknown;
  native?: Native;
}

export const any: Parameter<Value> = { type: ANY };
export const text: Parameter<string> = { type: TEXT };
export const number: Parameter<Numeric> = { type: NUMBER };
export const list: Parameter<Value[]> = { type: listOf(ANY) };
export const object: Parameter<ValueObject> = { type: objectOf({}, ANY) };

export function vetted(vet: (literal: string) => unknown): Parameter<string> {
  return { type: TEXT, vet };
}

export function listWith<Item>(item: Parameter<Item>): Parameter<Item[]> {
  return { type: listOf(item.type) };
}

export function either<A, B>(a: Parameter<A>, b: Parameter<B>): Parameter<A | B> {
  return { type: { kind: "union", of: [a.type, b.type] } };
}

export function optional<Native>(parameter: Parameter<Native>): Parameter<Native | undefined> {
  return { ...parameter, optional: true };
}

interface Definition<Args extends unknown[]> {
  signature: string;
  summary: string;
  example: string;
  takes: { [Position in keyof Args]: Parameter<Args[Position]> };
  returns: ValueType | ((first: ValueType, all: ValueType[]) => ValueType);
  countsOwnWork?: boolean;
  run(args: NoInfer<Args>, scope: Scope): Value;
}

export function defineFunction<Args extends unknown[]>(definition: Definition<Args>): Builtin {
  const { signature, summary, example, takes, returns, countsOwnWork = false } = definition;
  return {
    name: signature.slice(0, signature.indexOf("(")),
    signature,
    summary,
    example,
    parameters: takes,
    required: takes.filter((parameter) => !parameter.optional).length,
    returns: (args) => (typeof returns === "function" ? returns(args[0] ?? ANY, args) : returns),
    countsOwnWork,
    // The evaluator has checked each argument against its parameter.
    run: (args, scope) => definition.run(args as Args, scope),
  };
}

export function badValue(reason: string, fix: string): ExpressionError {
  return new ExpressionError("bad_value", reason, fix);
}
