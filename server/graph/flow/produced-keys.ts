import { typeOfShape } from "@/server/expressions/shape";
import { itemTypeOf, unionOf } from "@/server/expressions/type-rules";
import { ANY, listOf, NULL, type FieldType, type ValueType } from "@/server/expressions/types";
import { isObject, type Value } from "@/server/expressions/value";
import type { Contracts, KeySpec, TypeSource } from "../contract";
import { applies } from "../outputs";
import { itemGroups, place, valueOf, type FieldGroup, type PlacedField } from "../walk-fields";
import { withinBounds } from "./type-bounds";

export interface ProducedKey extends FieldType {
  key: string;
  spec: KeySpec;
  /** The path of the field that names it, unless the contract does. */
  field?: string;
}

/** The type of the expression at a path; nothing while it can't be known yet, as before a loop's first turn. */
export type TypeAt = (path: string) => ValueType | undefined;

/** The keys that a node or a receiver produces as it is configured. */
export function producedKeys(
  contracts: Contracts,
  specs: KeySpec[],
  group: FieldGroup,
  typeAt: TypeAt,
): ProducedKey[] {
  return specs.flatMap((spec): ProducedKey[] => {
    if (!applies(spec.when, group.fields, group.values)) return [];
    const { optional } = spec;
    const typeIn = (where: FieldGroup) => resolve(spec.type, where, typeAt) ?? ANY;
    if (spec.kind === "fixed_key") return [{ key: spec.key, type: typeIn(group), optional, spec }];

    const list = spec.list === undefined ? undefined : fieldIn(group, spec.list);
    return (list ? itemGroups(contracts, list) : [group]).flatMap((where) => {
      const naming = fieldIn(where, spec.field);
      const key = naming && valueOf(naming);
      if (typeof key !== "string" || !naming?.applies) return [];
      return { key, type: typeIn(where), optional, spec, field: naming.path };
    });
  });
}

function fieldIn(group: FieldGroup, name: string): PlacedField | undefined {
  const field = group.fields[name];
  return field && place(group, name, field);
}

function valueIn(group: FieldGroup, name: string): Value | undefined {
  const placed = fieldIn(group, name);
  return placed?.applies ? valueOf(placed) : undefined;
}

function resolve(source: TypeSource, group: FieldGroup, typeAt: TypeAt): ValueType | undefined {
  const inner = (next: TypeSource) => resolve(next, group, typeAt);
  switch (source.from) {
    case "fixed":
      return source.type;
    case "field": {
      if (valueIn(group, source.field) === undefined)
        return source.otherwise ? inner(source.otherwise) : NULL;
      const type = typeAt(group.prefix + source.field);
      return type && withinBounds(type);
    }
    case "item":
      return itemTypeOf(inner(source.of) ?? ANY);
    case "list":
      return listOf(inner(source.of) ?? ANY);
    case "union": {
      const known = source.of.flatMap((member) => inner(member) ?? []);
      return known.length > 0 ? unionOf(known) : undefined;
    }
    case "declared":
      return declaredType(valueIn(group, source.field)) ?? inner(source.otherwise);
    case "choice": {
      const chosen = Object.entries(source.cases).find(([name]) => name === valueIn(group, source.field));
      return chosen && inner(chosen[1]);
    }
  }
}

function declaredType(value: Value | undefined): ValueType | undefined {
  if (isObject(value)) return typeOfShape(value);
  const choices = Array.isArray(value) ? value.filter((choice) => typeof choice === "string") : [];
  return choices.length > 0 ? { kind: "text", choices } : undefined;
}
