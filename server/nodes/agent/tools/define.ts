import type { Value, ValueObject } from "@/server/expressions/value";
import type { ConfigOf } from "@/server/graph/config";
import type { Fields, ItemKind } from "@/server/graph/contract";
import { field } from "@/server/graph/field";
import type { NodeContext } from "../../context";
import { YEAR_SECONDS } from "../../wait";
import type { ToolSpec } from "../messages";

/** Something that the model may call. */
export interface Tool extends ToolSpec {
  /** Whoever answers it checks the arguments. Otherwise they fit `parameters` before `call` gets them. */
  checksItself?: boolean;
  /**
   * Makes one effect, change or wait with this name, and gives what the model reads. The model hears of a
   * StepFailure too, and may try something else.
   */
  call(input: ValueObject, name: string): Promise<Value>;
}

export type ToolContext = Omit<NodeContext<unknown>, "config" | "loop" | "respond">;

/** What the builder fills in for a tool of any kind. */
export interface Named {
  name: string;
  description?: string;
}

export interface ToolKind<Declared extends Fields = Fields> extends ItemKind {
  /** Kinds that have a field of the same name share it, so it must be the same declaration. */
  fields: Declared;
  offer(config: ConfigOf<Declared> & Named, context: ToolContext): Tool[] | Promise<Tool[]>;
}

export function defineTool<const Declared extends Fields>(kind: ToolKind<Declared>): ToolKind<Declared> {
  return kind;
}

export const parametersField = field.shape({
  label: "Parameters",
  help: "What the model fills in.",
});

export const waitField = field.number({
  label: "Wait at most",
  unit: "seconds",
  min: 0.01,
  max: YEAR_SECONDS,
  default: 300,
  advanced: true,
});

/** The JSON Schema of a tool's arguments. Providers take only an object's. */
export function parametersOf(shape: ValueObject = {}): ValueObject {
  return { properties: {}, ...shape, type: "object" };
}

/** The parameters of a tool that takes one text. */
export function textParameter(name: string, description: string): ValueObject {
  return { type: "object", properties: { [name]: { type: "string", description } }, required: [name] };
}
