import { checkExpression, checkTemplate, type Checked } from "@/server/expressions/check";
import { ANY, BOOLEAN, type KeyTypes } from "@/server/expressions/types";
import type { Value } from "@/server/expressions/value";
import type { Field } from "../contract";
import { valueOf, type PlacedField } from "../walk-fields";
import type { Allowance } from "./allowance";
import type { KeyScope } from "./key-scope";

/** A field that reads keys, checked in the scope that it has. */
export interface Reading extends Checked {
  placed: PlacedField;
  /** The keys that it reads although several branches produce them. */
  contested: string[];
}

/** The body output after which this field is read, if it is one of those. */
export function readAfter(field: Field): string | undefined {
  return "after" in field ? field.after : undefined;
}

/** Nothing for a field that reads no keys, is unset or hidden, or has drifted into another sort of value. */
export function readField(placed: PlacedField, scope: KeyScope, allowance: Allowance): Reading | undefined {
  const value = valueOf(placed);
  if (value === undefined || !placed.applies) return undefined;

  const contested: string[] = [];
  let blind = false;
  const checked = check(placed.field, value, {
    keys() {
      const keys = allowance.search(() => scope.keys());
      blind ||= !keys;
      return keys ?? [];
    },
    get(key) {
      const binding = scope.get(key);
      if (binding?.contestedAt !== undefined) contested.push(key);
      return binding;
    },
  });
  if (!checked) return undefined;
  const { type, faults, presentIfTrue, presentIfFalse } = checked;
  return { type: blind ? ANY : type, faults, presentIfTrue, presentIfFalse, placed, contested };
}

function check(field: Field, value: Value, keys: KeyTypes): Checked | undefined {
  if (field.kind === "template") return checkTemplate(value, field.placement, keys, field.expects);
  if (typeof value !== "string") return undefined;
  if (field.kind === "expression") return checkExpression(value, keys, field.expects);
  if (field.kind === "condition") return checkExpression(value, keys, BOOLEAN);
  return field.kind === "key" && field.reads ? checkExpression(value, keys, field.reads) : undefined;
}
