import type { Placement, ValueType } from "@/server/expressions/types";
import type { Value } from "@/server/expressions/value";

/**
 * Contracts are plain data. The inspector, the write check, the validator, redaction, the API and the
 * node reference all read them, and none of those knows a node type by name.
 */
export interface Contracts {
  nodes: NodeContract[];
  receivers: ReceiverContract[];
}

interface Described {
  title: string;
  /** One sentence for the catalogue and the reference. */
  summary: string;
  /** A name from the canvas's icon set. */
  icon: string;
  fields: Fields;
  produces: KeySpec[];
  /** The line on the canvas, with `{field}` standing for that field's value: `{method} {url}`. */
  caption?: string;
  /** It needs the PRO plan, and the open edition lacks it. */
  pro?: boolean;
}

export type Category = "start" | "data" | "flow" | "action" | "agent" | "portal";

export interface NodeContract extends Described {
  type: string;
  category: Category;
  /** Other words that the catalogue finds it by, such as its names in other tools. In lower case. */
  keywords?: string[];
  outputs: OutputSpec[];
  /** It reaches outside the run, so a simulation skips it. */
  effect: boolean;
  /** It answers whoever started the run, and these fields are of use only to a caller who waits for that. */
  answers?: string[];
}

export interface ReceiverContract extends Described {
  kind: string;
  /** It is called over HTTP, so it has a URL of its own. */
  hasUrl: boolean;
  /** While this holds, its caller is answered before the run is, and never gets the run's answer. */
  answersAtOnce?: When;
}

/** Holds when a sibling field, or its default, has one of these values. */
export interface When {
  field: string;
  is: (string | boolean)[];
}

/**
 * - `exit`: the node follows exactly one of its exits, whose children run in order.
 * - `body`: runs once for each turn of a loop. Its keys are seen only by the fields read after it.
 * - `branches`: its children run at once.
 * - `done`: runs last, and sees the keys produced under the exit taken and under the branches.
 */
export type OutputKind = "exit" | "body" | "branches" | "done";

export interface OutputSpec {
  name: string;
  kind: OutputKind;
  /** It must have a child before the pipeline can be published. */
  required?: boolean;
  /** Stands for one output for each item of this list field, named by the item's `name`. */
  each?: string;
  /** Followed when the node's work fails. With no child there, the run fails. */
  catches?: boolean;
  /**
   * The condition field that opens this exit; with `each`, the item's. Guarded exits are tried in order,
   * and what a condition proves about the keys holds under its exit.
   */
  guard?: string;
  /** Followed when no guard holds. */
  fallback?: boolean;
  when?: When;
}

/** Where a produced key's type comes from. Field names are those beside the key's own field. */
export type TypeSource =
  | { from: "fixed"; type: ValueType }
  /** The type of a template or an expression. With the field unset, `otherwise`, or else null. */
  | { from: "field"; field: string; otherwise?: TypeSource }
  | { from: "item"; of: TypeSource }
  | { from: "list"; of: TypeSource }
  | { from: "union"; of: TypeSource[] }
  /** A `shape` field's JSON Schema, or a `strings` field as an enum. With the field unset, `otherwise`. */
  | { from: "declared"; field: string; otherwise: TypeSource }
  /** Chosen by the value of a choice field. */
  | { from: "choice"; field: string; cases: Record<string, TypeSource> };

export type KeySpec = {
  type: TypeSource;
  /** The outputs under which the key exists. By default, all but the one that catches. */
  outputs?: string[];
  /** Even there it may be absent. */
  optional?: boolean;
  when?: When;
  help?: string;
} & (
  | { kind: "fixed_key"; key: string }
  /** Named in a `key` field; with `list`, one key for each item of that list. An unset field makes no key. */
  | { kind: "configurable_key"; field: string; list?: string }
);

export type Fields = Record<string, Field>;

interface FieldBase {
  label: string;
  help?: string;
  placeholder?: string;
  /** Required only while `when` holds. A required secret may be saved empty, and blocks publishing. */
  required?: boolean;
  default?: Value;
  /** The field applies only then. Otherwise it is hidden, and neither validated nor evaluated. */
  when?: When;
  /** A sibling that can't be set together with it. The inspector shows only the one that is set. */
  excludes?: string;
  /** Shown under "More options". */
  advanced?: boolean;
}

interface Evaluated {
  /** The type that its value must have. */
  expects?: ValueType;
  /** The node evaluates it when it needs to, not before it starts. */
  lazy?: boolean;
  /** It is read after each turn of this body output, and sees that turn's keys. */
  after?: string;
}

/** One kind of a list's items, as the menu that adds one shows it. */
export type ItemKind = Pick<Described, "title" | "summary" | "icon" | "pro"> & { kind: string };

export type ReferenceKind = "credential" | "pipeline" | "role" | "mission" | "model" | "knowledge";

export type Field = FieldBase &
  (
    | {
        kind: "text";
        format?: "name" | "cron" | "timezone" | "header" | "url";
        multiline?: boolean;
        /** It names a port, whose settings are the siblings `data_type`, `multiple` and, unless given here, `action`. */
        port?: { action?: "start" | "ask" };
      }
    | { kind: "number"; min?: number; max?: number; integer?: boolean; unit?: string }
    | { kind: "boolean" }
    /** Its `proChoices` need the PRO plan, and the open edition lacks them. */
    | { kind: "choice"; choices: readonly string[]; labels?: Record<string, string>; proChoices?: string[] }
    | { kind: "strings" }
    /** In a URL, `{name}` stands for a property of the sibling shape that `parameters` names. */
    | ({ kind: "template"; placement: Placement; parameters?: string } & Evaluated)
    | ({ kind: "expression" } & Evaluated)
    | ({ kind: "condition" } & Evaluated)
    /** Names a key that this node produces; with `reads`, one of that type that it reads. */
    | { kind: "key"; reads?: ValueType }
    /**
     * Write-only. `boundTo` is the sibling field that says where it is sent: a URL, whose origin it is bound
     * to, or a reference. `onDelete` tells the builder what deleting it means. While `requiredWhen` holds,
     * it is required.
     */
    | { kind: "secret"; boundTo?: string; onDelete?: string; requiredWhen?: When }
    /** With `calls`, the node starts that pipeline at its receiver of this kind, with the sibling `payload`. */
    | {
        kind: "reference";
        to: ReferenceKind;
        multiple?: boolean;
        calls?: { receiver: string; payload?: string };
        /** A credential is sent to this sibling URL. One with no such sibling has to be a secret URL. */
        boundTo?: string;
      }
    /** A JSON Schema. */
    | { kind: "shape" }
    /**
     * `identity` is the item field that must be unique, and that an item's secrets are filed under.
     * With `kinds`, each item has a `kind` and a `name`.
     */
    | { kind: "list"; item: Fields; itemLabel: string; identity?: string; kinds?: readonly ItemKind[] }
    /** Start's list of `{id, kind, config}`, each under its receiver's contract. */
    | { kind: "receivers" }
  );

export type FieldKind = Field["kind"];
export type FieldOf<Kind extends FieldKind> = Extract<Field, { kind: Kind }>;
