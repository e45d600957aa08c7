import { describeType, type ObjectType } from "@/server/expressions/type-rules";
import { ANY, type FieldType, type ValueType } from "@/server/expressions/types";
import { ownField } from "@/server/expressions/value";

/**
 * Why no payload of the type `sent` can fit `wanted`; nothing if one might. Where `sent` is unknown, it is
 * taken to be `presumed`: what the receiver has accepted so far.
 */
export function misfit(
  sent: ValueType,
  wanted: ValueType,
  presumed = ANY,
  path = "payload",
): string | undefined {
  if (sent.kind === "any") return presumed.kind === "any" ? undefined : misfit(presumed, wanted, ANY, path);
  if (wanted.kind === "any") return undefined;
  if (sent.kind === "union") return ifAll(sent.of.map((each) => misfit(each, wanted, presumed, path)));
  if (wanted.kind === "union") return ifAll(wanted.of.map((each) => misfit(sent, each, presumed, path)));

  if (sent.kind === "object" && wanted.kind === "object") return fieldMisfit(sent, wanted, presumed, path);
  if (sent.kind === "list" && wanted.kind === "list") {
    return misfit(sent.item, wanted.item, presumed.kind === "list" ? presumed.item : ANY, `${path}[0]`);
  }
  if (overlap(sent, wanted)) return undefined;
  return `${path} is ${describeType(sent)}, and must be ${describeType(wanted)}`;
}

function ifAll(reasons: (string | undefined)[]): string | undefined {
  return reasons.includes(undefined) ? undefined : reasons[0];
}

function overlap(sent: ValueType, wanted: ValueType): boolean {
  if (sent.kind === "prompt") return wanted.kind === "text";
  if (sent.kind !== "text" || wanted.kind !== "text") return sent.kind === wanted.kind;
  return sent.choices?.some((choice) => wanted.choices?.includes(choice) ?? true) ?? true;
}

function fieldMisfit(sent: ObjectType, wanted: ObjectType, presumed: ValueType, path: string) {
  for (const [name, { type, optional }] of Object.entries(wanted.fields)) {
    const given = fieldOf(sent, name);
    if (!given && !optional && !sent.rest) return `${path}.${name} is missing`;
    if (!given) continue;
    const reason = misfit(given.type, type, fieldOf(presumed, name)?.type, `${path}.${name}`);
    if (reason) return reason;
  }
  return undefined;
}

function fieldOf(type: ValueType, name: string): FieldType | undefined {
  return type.kind === "object" ? ownField(type.fields, name) : undefined;
}
