import type { ValueType } from "@/server/expressions/types";
import type { FieldKind, FieldOf, KeySpec, TypeSource } from "./contract";

function builder<Kind extends FieldKind>(kind: Kind) {
  return <const Options extends Omit<FieldOf<Kind>, "kind">>(options: Options) => ({ kind, ...options });
}

/** Builders for a contract's fields. They keep the exact options, so a handler's config type is inferred. */
export const field = {
  text: builder("text"),
  number: builder("number"),
  boolean: builder("boolean"),
  choice: builder("choice"),
  strings: builder("strings"),
  template: builder("template"),
  expression: builder("expression"),
  condition: builder("condition"),
  key: builder("key"),
  secret: builder("secret"),
  reference: builder("reference"),
  shape: builder("shape"),
  list: builder("list"),
  receivers: builder("receivers"),
};

type KeyOptions = Pick<KeySpec, "outputs" | "optional" | "when" | "help">;

function source(type: ValueType | TypeSource): TypeSource {
  return "from" in type ? type : { from: "fixed", type };
}

export function fixedKey(key: string, type: ValueType | TypeSource, options?: KeyOptions): KeySpec {
  return { kind: "fixed_key", key, type: source(type), ...options };
}

export function configurableKey(
  name: string,
  type: ValueType | TypeSource,
  options?: KeyOptions & { list?: string },
): KeySpec {
  return { kind: "configurable_key", field: name, type: source(type), ...options };
}
