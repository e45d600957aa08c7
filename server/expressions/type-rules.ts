import { quote } from "./syntax";
import { ANY, BOOLEAN, listOf, NULL, NUMBER, objectOf, TEXT, type FieldType, type ValueType } from "./types";
import { isNumeric, isObject, ownField, type Value, type ValueKind } from "./value";
import { KIND_NAMES } from "./wording";

export type ObjectType = Extract<ValueType, { kind: "object" }>;

/** The type that no value has: that of an empty list's items. It fits everywhere. */
const NOTHING: ValueType = { kind: "union", of: [] };

export function membersOf(type: ValueType): ValueType[] {
  return type.kind === "union" ? type.of.flatMap(membersOf) : [type];
}

/** The kinds that its values can have. `any` names none. */
export function kindsOf(type: ValueType): ValueKind[] {
  if (type.kind === "union") return type.of.flatMap(kindsOf);
  if (type.kind === "any") return [];
  return [type.kind === "prompt" ? "text" : type.kind];
}

/** The result has at most one member of each kind: objects merge, and a field that one lacks is optional. */
export function unionOf(types: readonly ValueType[]): ValueType {
  const [only] = types;
  if (types.length === 1 && only && only.kind !== "union") return only;
  return unite(types, { fieldsLeft: MAX_MERGED_FIELDS });
}

/** Types share their parts, so a short expression can have a huge one. Past this, a merged object is `any`. */
const MAX_MERGED_FIELDS = 10_000;

interface Allowance {
  fieldsLeft: number;
}

function unite(types: readonly ValueType[], allowance: Allowance): ValueType {
  const byKind = new Map<ValueKind | undefined, ValueType>();
  for (const member of types.flatMap(membersOf)) {
    if (member.kind === "any") return ANY;
    const [kind] = kindsOf(member);
    const known = byKind.get(kind);
    const merged = known ? merge(known, member, allowance) : member;
    if (merged.kind === "any") return ANY;
    byKind.set(kind, merged);
  }
  const [first, ...others] = byKind.values();
  if (!first) return NOTHING;
  return others.length === 0 ? first : { kind: "union", of: [first, ...others] };
}

function merge(a: ValueType, b: ValueType, allowance: Allowance): ValueType {
  if (a === b) return a;
  if (a.kind === "list" && b.kind === "list") return listOf(unite([a.item, b.item], allowance));
  if (a.kind === "object" && b.kind === "object") return mergeObjects(a, b, allowance);
  if (a.kind === "text" && b.kind === "text") {
    return a.choices && b.choices
      ? { kind: "text", choices: [...new Set([...a.choices, ...b.choices])] }
      : TEXT;
  }
  return a.kind === b.kind ? a : TEXT;
}

function mergeObjects(a: ObjectType, b: ObjectType, allowance: Allowance): ValueType {
  if (allowance.fieldsLeft < 0) return ANY;
  const names = new Set([...Object.keys(a.fields), ...Object.keys(b.fields)]);
  allowance.fieldsLeft -= names.size + 1;
  const entries = [...names].map((name): [string, FieldType] => {
    const sides = [a, b].map(
      (side) => ownField(side.fields, name) ?? { type: unlistedOf(side), optional: true },
    );
    const type = unite(
      sides.map((side) => side.type),
      allowance,
    );
    return [name, sides.some((side) => side.optional) ? { type, optional: true } : { type }];
  });
  const fields = Object.fromEntries(entries);
  if (!a.rest && !b.rest) return { kind: "object", fields, partial: a.partial || b.partial };
  return { kind: "object", fields, rest: unite([unlistedOf(a), unlistedOf(b)], allowance) };
}

/** The type of the fields that an object has besides those that its type lists. */
export function unlistedOf({ rest, partial }: ObjectType): ValueType {
  return rest ?? (partial ? ANY : NOTHING);
}

export function withoutNull(type: ValueType): ValueType {
  return unionOf(membersOf(type).filter((member) => member.kind !== "null"));
}

/** What a loop over it gets. */
export function itemTypeOf(type: ValueType): ValueType {
  return unionOf(membersOf(type).map((member) => (member.kind === "list" ? member.item : ANY)));
}

/** Reads in a sentence: "a number", "text or null", "a list of objects", "one of 'a', 'b'". */
export function describeType(type: ValueType): string {
  switch (type.kind) {
    case "any":
      return "any value";
    case "prompt":
      return "a prompt";
    case "text":
      return type.choices ? `one of ${type.choices.map(quote).join(", ")}` : "text";
    case "list": {
      const items = kindsOf(type.item).map((kind) => `${kind}s`);
      return items.length > 0 ? `a list of ${items.join(" or ")}` : "a list";
    }
    case "union":
      return type.of.map(describeType).join(" or ") || "nothing";
    default:
      return KIND_NAMES[type.kind];
  }
}

/** `any` passes, to be checked at run time, except as a prompt: no check could tell one from text then. */
export function isAssignable(type: ValueType, to: ValueType): boolean {
  if (to.kind === "any" || type === to) return true;
  if (type.kind === "union") return type.of.every((member) => isAssignable(member, to));
  if (to.kind === "union") return to.of.some((member) => isAssignable(type, member));
  if (type.kind === "any") return to.kind !== "prompt";

  switch (to.kind) {
    case "text": {
      const { choices } = to;
      if (!choices) return type.kind === "text" || type.kind === "prompt";
      return type.kind === "text" && !!type.choices?.every((choice) => choices.includes(choice));
    }
    case "list":
      return type.kind === "list" && isAssignable(type.item, to.item);
    case "object":
      return type.kind === "object" && isObjectAssignable(type, to);
    default:
      return type.kind === to.kind;
  }
}

function isObjectAssignable(type: ObjectType, to: ObjectType): boolean {
  const hasWanted = Object.entries(to.fields).every(([name, wanted]) => {
    const field = ownField(type.fields, name);
    if (!field) return type.rest ? isAssignable(type.rest, wanted.type) : !!wanted.optional;
    return (wanted.optional || !field.optional) && isAssignable(field.type, wanted.type);
  });
  const others = Object.entries(type.fields).filter(([name]) => !Object.hasOwn(to.fields, name));
  const otherTypes = [type.rest ?? NOTHING, ...others.map(([, field]) => field.type)];
  return hasWanted && otherTypes.every((other) => isAssignable(other, to.rest ?? ANY));
}

/** An object may have fields that its type doesn't list. */
export function valueFits(value: Value, type: ValueType): boolean {
  switch (type.kind) {
    case "any":
      return true;
    case "null":
      return value === null;
    case "boolean":
      return typeof value === "boolean";
    case "number":
      return isNumeric(value);
    case "prompt":
      return typeof value === "string";
    case "text":
      return typeof value === "string" && (type.choices?.includes(value) ?? true);
    case "list":
      return (
        Array.isArray(value) &&
        (type.item.kind === "any" || value.every((item) => valueFits(item, type.item)))
      );
    case "union":
      return type.of.some((member) => valueFits(value, member));
    case "object": {
      if (!isObject(value)) return false;
      const { fields, rest = ANY } = type;
      const hasFields = Object.entries(fields).every(([name, field]) => {
        const found = ownField(value, name);
        return found === undefined ? field.optional : valueFits(found, field.type);
      });
      if (!hasFields || rest.kind === "any") return hasFields;
      return Object.entries(value).every(
        ([name, found]) => Object.hasOwn(fields, name) || valueFits(found, rest),
      );
    }
  }
}

export function typeOfValue(value: Value): ValueType {
  if (value === null) return NULL;
  if (typeof value === "string") return TEXT;
  if (typeof value === "boolean") return BOOLEAN;
  if (isNumeric(value)) return NUMBER;
  if (Array.isArray(value)) return listOf(unionOf(value.map(typeOfValue)));
  return objectOf(
    Object.fromEntries(Object.entries(value).map(([name, field]) => [name, typeOfValue(field)])),
  );
}

/** A value of the type for a simulation. A list has an item and a number is 1, so loops and divisions run. */
export function placeholderOf(type: ValueType): Value {
  switch (type.kind) {
    case "any":
      return {};
    case "null":
      return null;
    case "boolean":
      return true;
    case "number":
      return 1;
    case "prompt":
      return "sample";
    case "text":
      return type.choices?.[0] ?? "sample";
    case "list":
      return membersOf(type.item).length === 0 ? [] : [placeholderOf(type.item)];
    case "object":
      return Object.fromEntries(
        Object.entries(type.fields).map(([name, field]) => [name, placeholderOf(field.type)]),
      );
    case "union":
      return placeholderOf(membersOf(withoutNull(type))[0] ?? NULL);
  }
}
