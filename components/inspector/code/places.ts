import { joinPath } from "@/server/expressions/syntax";
import { membersOf, typeOfValue } from "@/server/expressions/type-rules";
import { ANY, type FieldType, type ValueType } from "@/server/expressions/types";
import { isObject, kindOf, ownField, type Value } from "@/server/expressions/value";
import type { FieldScope } from "../form/context";

/** A key, or a part of one, that an expression can name. */
export interface Place extends FieldType {
  path: string;
  /** On the last run. */
  value?: Value;
}

const MOST_PLACES = 1000;

export function keysOf({ keys, values }: FieldScope): Place[] {
  return [...keys.keys()].sort().map((path) => {
    const [root, name = ""] = path.split(".");
    const value = values && ownField(root === "input" ? values.input : values.exchange, name);
    return { type: ANY, ...keys.get(path), path, value };
  });
}

/** Its declared parts and, where its type leaves room for others, those seen on the last run. */
export function partsOf({ path, type, value }: Place): Place[] {
  const parts = new Map<string, Place>();
  const seen = isObject(value) ? value : {};

  for (const member of membersOf(type)) {
    if (member.kind === "list" || (member.kind === "any" && Array.isArray(value))) {
      const item = member.kind === "list" ? member.item : ANY;
      parts.set("", { path: `${path}[0]`, type: item, value: Array.isArray(value) ? value[0] : undefined });
    }
    if (member.kind !== "object" && member.kind !== "any") continue;

    const { fields, rest } = member.kind === "object" ? member : { fields: {}, rest: ANY };
    const others = rest ? Object.keys(seen).slice(0, MOST_PLACES) : [];
    for (const name of [...Object.keys(fields), ...others]) {
      const field = ownField<FieldType>(fields, name) ?? { type: rest ?? ANY };
      parts.set(`.${name}`, { ...field, path: joinPath(path, name), value: ownField(seen, name) });
    }
  }
  return [...parts.values()];
}

/** The keys and their parts, the shallow ones first. */
export function placesIn(scope: FieldScope): Place[] {
  const places = keysOf(scope);
  // The walk reaches the places that are added during it.
  for (const place of places) {
    if (places.length >= MOST_PLACES) break;
    places.push(...partsOf(place));
  }
  return places;
}

export function findPlace(scope: FieldScope, written: string): Place | undefined {
  // Every item of a list is like its first.
  const wanted = written.replace(/\[\d+\]/g, "[0]");
  const leadsThere = ({ path }: Place) =>
    wanted.startsWith(path) && /^($|[.[])/.test(wanted.slice(path.length));

  let place = keysOf(scope).find(leadsThere);
  while (place && place.path !== wanted) place = partsOf(place).find(leadsThere);
  return place;
}

/** The declared type or, where there is none, that of the last run's value. */
export function likelyTypeOf({ type, value }: Place): ValueType {
  return type.kind === "any" && value !== undefined ? typeOfValue(value) : type;
}

/** A type in a word or two, to stand beside a name. */
export function typeLabel({ type, optional, value }: FieldType & { value?: Value }): string {
  const label = type.kind === "any" && value !== undefined ? kindOf(value) : labelOf(type);
  return optional ? `${label}, optional` : label;
}

function labelOf(type: ValueType): string {
  if (type.kind === "union") return type.of.map(labelOf).join(" or ") || "any";
  if (type.kind === "text" && type.choices) return "choice";
  if (type.kind !== "list") return type.kind;
  const item = labelOf(type.item);
  return ["text", "number", "object"].includes(item) ? `list of ${item}s` : "list";
}
