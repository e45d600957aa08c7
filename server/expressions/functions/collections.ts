import { spend, spendOn } from "../budget";
import { orderItems } from "../compare";
import { toJsonText } from "../placement";
import { itemTypeOf, membersOf, unionOf } from "../type-rules";
import { ANY, listOf, NUMBER, objectOf, TEXT, type ValueType } from "../types";
import { isObject, type Value, type ValueObject } from "../value";
import { badValue, defineFunction, either, list, listWith, number, object, optional, text } from "./define";
import { charactersOf } from "./text";

const orderable = either(listWith(number), listWith(text));

function sameItems(type: ValueType): ValueType {
  return listOf(itemTypeOf(type));
}

function entriesOf(value: ValueObject): [string, Value][] {
  const entries = Object.entries(value);
  spend(10 * entries.length);
  return entries;
}

function extreme(items: Value[], sign: 1 | -1): Value {
  if (items.length === 0)
    throw badValue("An empty list has no least or greatest item.", "Test `isEmpty` first.");
  return items.reduce((best, item) => (sign * orderItems(item, best) > 0 ? item : best));
}

function mergedType([a, b]: ValueType[]): ValueType {
  if (a?.kind !== "object" || b?.kind !== "object" || b.rest) return objectOf({}, ANY);
  const replaced = Object.entries(b.fields).map(([name, field]) => {
    // An optional field leaves the first object's in place.
    const kept = Object.hasOwn(a.fields, name) && !a.fields[name]?.optional;
    return [name, field.optional ? { type: ANY, optional: !kept } : field] as const;
  });
  // Any field that the second has unlisted may replace one of the first's.
  const own = Object.entries(a.fields).map(
    ([name, field]) => [name, b.partial ? { ...field, type: ANY } : field] as const,
  );
  return {
    kind: "object",
    fields: Object.fromEntries([...own, ...replaced]),
    rest: a.rest && ANY,
    partial: a.partial || b.partial,
  };
}

export const COLLECTION_FUNCTIONS = [
  defineFunction({
    signature: "size(value)",
    summary: "How many items a list has, characters a text, or fields an object.",
    example: "size(['a', 'b'])",
    takes: [either(list, either(text, object))],
    returns: NUMBER,
    countsOwnWork: true,
    run([value]) {
      if (Array.isArray(value)) return value.length;
      spendOn(value);
      return isObject(value) ? entriesOf(value).length : charactersOf(value).length;
    },
  }),
  defineFunction({
    signature: "sort(list)",
    summary: "Numbers or texts in rising order.",
    example: "sort([10, 9, 2.5])",
    takes: [orderable],
    returns: sameItems,
    run: ([items]) => items.toSorted(orderItems),
  }),
  defineFunction({
    signature: "reverse(list)",
    summary: "The items, last first.",
    example: "reverse([1, 2, 3])",
    takes: [list],
    returns: sameItems,
    run: ([items]) => items.toReversed(),
  }),
  defineFunction({
    signature: "slice(list, from, to?)",
    summary: "The items from one position up to another. A negative position counts from the end.",
    example: "slice([1, 2, 3, 4], 0, 2)",
    takes: [list, number, optional(number)],
    returns: sameItems,
    run: ([items, from, to = Infinity]) => items.slice(Number(from), Number(to)),
  }),
  defineFunction({
    signature: "flatten(list)",
    summary: "The list with each list inside it opened, one level deep.",
    example: "flatten([[1, 2], [3], 4])",
    takes: [list],
    returns(type) {
      const items = membersOf(itemTypeOf(type));
      return listOf(unionOf(items.map((item) => (item.kind === "list" ? item.item : item))));
    },
    run([items]) {
      for (const item of items) if (Array.isArray(item)) spend(2 * item.length);
      return items.flat();
    },
  }),
  defineFunction({
    signature: "distinct(list)",
    summary: "The list without repeated items.",
    example: "distinct(['a', 'b', 'a'])",
    takes: [list],
    returns: sameItems,
    run([items]) {
      spend(10 * items.length);
      return [...new Map(items.map((item) => [toJsonText(item), item])).values()];
    },
  }),
  defineFunction({
    signature: "min(list)",
    summary: "The least of some numbers or texts.",
    example: "min([4, 2, 8])",
    takes: [orderable],
    returns: itemTypeOf,
    run: ([items]) => extreme(items, -1),
  }),
  defineFunction({
    signature: "max(list)",
    summary: "The greatest of some numbers or texts.",
    example: "max([4, 2, 8])",
    takes: [orderable],
    returns: itemTypeOf,
    run: ([items]) => extreme(items, 1),
  }),
  defineFunction({
    signature: "keys(object)",
    summary: "The names of an object's fields.",
    example: "keys({'a': 1, 'b': 2})",
    takes: [object],
    returns: listOf(TEXT),
    run: ([value]) => entriesOf(value).map(([name]) => name),
  }),
  defineFunction({
    signature: "values(object)",
    summary: "The values of an object's fields.",
    example: "values({'a': 1, 'b': 2})",
    takes: [object],
    returns: listOf(ANY),
    run: ([value]) => entriesOf(value).map(([, field]) => field),
  }),
  defineFunction({
    signature: "merge(object, other)",
    summary: "The fields of both. Where both have a name, the second wins.",
    example: "merge({'a': 1, 'b': 2}, {'b': 3})",
    takes: [object, object],
    returns: (_first, both) => mergedType(both),
    run: ([first, second]) => Object.fromEntries([...entriesOf(first), ...entriesOf(second)]),
  }),
];
