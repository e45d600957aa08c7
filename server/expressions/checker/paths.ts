import { joinPath, pathOf, textLiteralOf, type Expression, type ExpressionOf } from "../syntax";
import {
  describeType,
  isAssignable,
  kindsOf,
  membersOf,
  unionOf,
  unlistedOf,
  type ObjectType,
} from "../type-rules";
import { ANY, NUMBER, TEXT, type FieldType, type KeyTypes, type ValueType } from "../types";
import { ownField } from "../value";
import { code, conversionFix, guardFix, listNames, nearest } from "../wording";
import { demand, report, type Context } from "./context";
import { withoutExcluded } from "./facts";

type Access = ExpressionOf<"access">;

export interface Reading {
  at: Access;
  /** It is inside `has`, `default` or `isEmpty`, where a missing part is no fault. */
  guarded: boolean;
  context: Context;
}

function isPresent({ at, context }: Reading): boolean {
  const path = pathOf(at);
  return path !== undefined && (context.facts.includes(path) || context.inherited.includes(path));
}

export function narrowed(type: ValueType, at: Expression, { facts, inherited }: Context): ValueType {
  const path = facts.length + inherited.length > 0 ? pathOf(at) : undefined;
  return path === undefined ? type : withoutExcluded(type, path, [...facts, ...inherited]);
}

/** `input` or `exchange` as a whole. */
export function typeOfRoot(root: string, keys: KeyTypes): ValueType {
  const entries = [...keys.keys()].flatMap((key): [string, FieldType][] => {
    const found = key.startsWith(`${root}.`) && keys.get(key);
    return found ? [[key.slice(root.length + 1), { type: found.type, optional: found.optional }]] : [];
  });
  return { kind: "object", fields: Object.fromEntries(entries) };
}

export function typeOfKey(key: string, reading: Reading): ValueType {
  const { at, guarded, context } = reading;
  const found = context.keys.get(key);
  if (!found) {
    const message = `No node above produces ${code(key)}.`;
    report(context, at, { code: "unknown_key", message, fix: unknownKeyFix(key, context.keys), key });
    return ANY;
  }
  // A fact is about one key, so its first tells whether this key's are in already.
  const { present = [] } = found;
  if (present[0] && !context.inherited.includes(present[0])) context.inherited.push(...present);
  if (found.optional && !guarded && !isPresent(reading)) {
    const message = `${code(key)} is there on only some of the paths that lead here.`;
    report(context, at, { code: "maybe_key", message, fix: guardFix(key), key });
  }
  return found.type;
}

export function unknownKeyFix(key: string, keys: KeyTypes): string {
  const all = [...keys.keys()];
  const name = nameOfKey(key);
  const meantName = nearest(name, all.map(nameOfKey));
  const alike = all.filter((candidate) => nameOfKey(candidate) === meantName);
  const meant = alike.find((candidate) => candidate[0] === key[0]) ?? alike[0];
  if (meant) return `Did you mean ${code(meant)}?`;

  const body = membersOf(keys.get("input.body")?.type ?? ANY);
  if (body.some((member) => member.kind === "object" && Object.hasOwn(member.fields, name))) {
    return `Did you mean ${code(joinPath("input.body", name))}?`;
  }
  if (!key.includes(".")) return "Keys begin with `input.` or `exchange.`, and text goes in quotes.";
  return all.length > 0
    ? `Produce it in a node above, or use one of ${listNames(all.sort())}.`
    : "Produce it in a node above.";
}

function nameOfKey(key: string): string {
  return key.slice(key.indexOf(".") + 1);
}

/** The type of a field or an item of `parent`. */
export function typeOfPart(parent: ValueType, index: ValueType, reading: Reading): ValueType {
  const { at, guarded, context } = reading;
  if (parent.kind === "any") return ANY;
  const byName = kindsOf(index).includes("text");
  const members = membersOf(parent);
  const parts: ValueType[] = [];
  const unreadable: ValueType[] = [];
  for (const member of members) {
    if (member.kind === "object") {
      const isName = demand(context, at.index, index, TEXT, `a field of ${code(at.of.source)}`);
      parts.push(isName ? typeOfField(member, index, reading) : ANY);
    } else if (member.kind === "list" && !(byName && isAssignable(index, TEXT))) {
      demand(context, at.index, index, NUMBER, `a position in ${code(at.of.source)}`);
      parts.push(member.item);
    } else if (member.kind === "any") {
      parts.push(ANY);
    } else {
      unreadable.push(member);
    }
  }

  const found = unreadable[0] && kindsOf(unreadable[0])[0];
  const couldHaveIt = parts.length > 0 || unreadable.every((member) => member.kind === "null");
  // `'a' in x` also holds for a list with that item, which has no such field.
  const isProved = () => isPresent(reading) && !unreadable.some((member) => member.kind === "list");
  if (!found || (couldHaveIt && (guarded || isProved()))) return unionOf(parts);
  report(context, at, {
    code: "type_mismatch",
    message: `${code(at.source)} can't always be read: ${code(at.of.source)} is ${describeType(parent)}.`,
    fix:
      parts.length > 0 ? guardFix(at.source) : conversionFix(at.of.source, found, byName ? "object" : "list"),
  });
  return ANY;
}

function typeOfField(object: ObjectType, index: ValueType, reading: Reading): ValueType {
  const { at, guarded, context } = reading;
  const name = textLiteralOf(at.index);
  const field = name === undefined ? computedField(object, index) : namedField(object, name);
  if (!field) {
    const names = Object.keys(object.fields);
    const meant = nearest(name ?? "", names);
    const there = names.length > 0 ? `It has ${listNames(names)}.` : "It has no fields.";
    report(context, at, {
      code: "unknown_key",
      message: `${code(at.of.source)} has no field ${code(name ?? "")}.`,
      fix: meant ? `Did you mean ${code(joinPath(at.of.source, meant))}?` : there,
    });
    return ANY;
  }
  if (field.optional && !guarded && !isPresent(reading)) {
    report(context, at, {
      code: "maybe_key",
      message: `${code(at.source)} may be missing.`,
      fix: guardFix(at.source),
    });
  }
  return field.type;
}

function namedField({ fields, rest }: ObjectType, name: string): FieldType | undefined {
  return ownField(fields, name) ?? (rest && { type: rest });
}

function computedField(object: ObjectType, index: ValueType): FieldType {
  const chosen = index.kind === "text" ? index.choices?.map((name) => namedField(object, name)) : undefined;
  if (chosen?.every((field) => field !== undefined)) {
    return {
      type: unionOf(chosen.map((field) => field.type)),
      optional: chosen.some((field) => field.optional),
    };
  }
  const listed = Object.values(object.fields).map((field) => field.type);
  return { type: unionOf([unlistedOf(object), ...listed]), optional: !object.rest };
}
