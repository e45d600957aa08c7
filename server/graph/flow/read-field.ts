import { checkExpression, checkTemplate, type Checked } from "@/server/expressions/check";
import { BOOLEAN, type KeyTypes } from "@/server/expressions/types";
import type { Field } from "../contract";
import { valueOf, type PlacedField } from "../walk-fields";
import type { KeyScope } from "./key-scope";

/** A field that reads keys, checked in the scope that it has. */
export interface Reading extends Checked {
  placed: PlacedField;
  /** The keys that it reads although several branches produce them. */
  contested: ReadonlySet<string>;
}

/** The body output after which this field is read, if it is one of those. */
export function readAfter(field: Field): string | undefined {
  return "after" in field ? field.after : undefined;
}

/** Nothing for a field that reads no keys, is unset or hidden, or has drifted into another sort of value. */
export function readField(placed: PlacedField, scope: KeyScope): Reading | undefined {
  const contested = new Set<string>();
  const checked = check(placed, {
    keys: () => scope.keys(),
    get(key) {
      const binding = scope.get(key);
      if (binding?.contestedAt !== undefined) contested.add(key);
      return binding;
    },
  });
  return checked && { ...checked, placed, contested };
}

function check(placed: PlacedField, keys: KeyTypes): Checked | undefined {
  const { field } = placed;
  const value = valueOf(placed);
  if (value === undefined || !placed.applies) return undefined;
  if (field.kind === "template") return checkTemplate(value, field.placement, keys, field.expects);
  if (typeof value !== "string") return undefined;
  if (field.kind === "expression") return checkExpression(value, keys, field.expects);
  if (field.kind === "condition") return checkExpression(value, keys, BOOLEAN);
  return field.kind === "key" && field.reads ? checkExpression(value, keys, field.reads) : undefined;
}
