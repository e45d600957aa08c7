import type { Scope, Value, ValueObject } from "@/server/expressions/value";
import type { Field, Fields } from "./contract";

type Evaluated<F> = F extends { kind: "condition" }
  ? boolean
  : F extends { placement: "text" | "url" }
    ? string
    : F extends { placement: "headers" }
      ? Record<string, string>
      : Value;

type Present<F> = F extends { kind: "template" | "expression" | "condition" }
  ? F extends { lazy: true } | { after: string }
    ? (scope: Scope) => Evaluated<F>
    : Evaluated<F>
  : F extends { kind: "choice"; choices: readonly (infer Choice)[] }
    ? Choice
    : F extends { kind: "list"; item: infer Item extends Fields }
      ? ConfigOf<Item>[]
      : F extends { kind: "strings" } | { kind: "reference"; multiple: true }
        ? string[]
        : F extends { kind: "key"; reads: object }
          ? Value
          : F extends { kind: keyof Plain }
            ? Plain[F["kind"]]
            : never;

interface Plain {
  text: string;
  number: number;
  boolean: boolean;
  key: string;
  reference: string;
  shape: ValueObject;
  receivers: Value[];
  secret: SecretRef;
}

/** A handler gets only the place of a secret, and opens it at the moment of use. */
export interface SecretRef {
  /** The field's name; inside a list, `tools/<identity>/token`. */
  path: string;
}

type FieldValue<F extends Field> = F extends { kind: "secret" }
  ? Present<F>
  : F extends { when: object }
    ? Present<F> | undefined
    : F extends { required: true } | { default: unknown }
      ? Present<F>
      : Present<F> | undefined;

/** A config as a handler gets it: defaults filled in, and expressions evaluated unless they are lazy. */
export type ConfigOf<Declared extends Fields> = { [Name in keyof Declared]: FieldValue<Declared[Name]> };
