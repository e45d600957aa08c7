import { demand, misfit, type Context, type Fault } from "./checker/context";
import { keyOfFact, provedBy } from "./checker/facts";
import { infer, inferChoice } from "./checker/infer";
import { ExpressionError } from "./error";
import { attempt, parseExpression } from "./parse";
import { headerNameFault, HEADERS_FIX } from "./placement";
import { isRaw, parseTemplateText, soleSlot, type Slot } from "./template-parts";
import { describeType, isAssignable, membersOf, typeOfValue, unionOf } from "./type-rules";
import { ANY, listOf, NULL, objectOf, TEXT, type KeyTypes, type Placement, type ValueType } from "./types";
import { isObject, type Value } from "./value";
import { code } from "./wording";

export interface Checked {
  type: ValueType;
  /** In a template, `from` and `to` are offsets in the string that holds the expression. */
  faults: Fault[];
  /**
   * What holds below a condition's two outcomes: paths that are present, each key among them, and entries
   * such as `exchange.note != null`. Give them back as `present` on the key that `keyOfFact` names.
   */
  presentIfTrue: string[];
  presentIfFalse: string[];
}

/** What checks clean can't fail at run time on a missing key, or on a type that is known here. */
export function checkExpression(source: string, keys: KeyTypes, expects?: ValueType): Checked {
  const expression = attempt(() => parseExpression(source));
  if (expression instanceof ExpressionError) return checked(ANY, [faultOf(expression)]);

  const context = contextOf(keys);
  const type = (isEnum(expects) ? inferChoice : infer)(expression, context);
  if (expects && context.faults.length === 0) demand(context, expression, type, expects, "this field");
  const { ifTrue, ifFalse } = provedBy(expression);
  return {
    type,
    faults: context.faults,
    presentIfTrue: ifTrue.filter(keyOfFact),
    presentIfFalse: ifFalse.filter(keyOfFact),
  };
}

export function checkTemplate(
  template: Value,
  placement: Placement,
  keys: KeyTypes,
  expects?: ValueType,
): Checked {
  const faults: Fault[] = [];
  const isChoice = isEnum(expects) && typeof template === "string" && !template.includes("{{");
  const built: ValueType = isChoice
    ? { kind: "text", choices: [template] }
    : inferTemplate(template, keys, faults);
  if (placement === "url" && faults.length === 0) faults.push(...urlFaults(template));
  if (placement === "headers") faults.push(...headerFaults(built));

  const type = placed(built, placement);
  if (!expects || faults.length > 0) return checked(type, faults);
  const source =
    typeof template === "string" ? template.replace(/^\{\{([^{}]*)}}$/, "$1").trim() : "The value";
  const fault = misfit(source, type, expects, "this field");
  return checked(type, fault ? [fault] : []);
}

function checked(type: ValueType, faults: Fault[]): Checked {
  return { type, faults, presentIfTrue: [], presentIfFalse: [] };
}

const NO_VARIABLES = new Map<string, ValueType>();

function contextOf(keys: KeyTypes): Context {
  return { keys, variables: NO_VARIABLES, facts: [], inherited: [], faults: [] };
}

function faultOf({ reason, fix, span }: ExpressionError): Fault {
  return { code: "bad_expression", message: reason, fix, ...span };
}

function isEnum(type: ValueType = ANY): boolean {
  return membersOf(type).some((member) => member.kind === "text" && member.choices);
}

function placed(type: ValueType, placement: Placement): ValueType {
  if (placement === "value") return type;
  if (placement === "headers") return objectOf({}, TEXT);
  return type.kind === "prompt" || type.kind === "text" ? type : TEXT;
}

function inferTemplate(template: Value, keys: KeyTypes, faults: Fault[]): ValueType {
  if (Array.isArray(template))
    return listOf(unionOf(template.map((item) => inferTemplate(item, keys, faults))));
  if (isObject(template)) {
    const types = Object.entries(template).map(([name, value]) => [name, inferTemplate(value, keys, faults)]);
    return objectOf(Object.fromEntries(types));
  }
  if (typeof template !== "string" || !template.includes("{{")) return typeOfValue(template);

  const parts = attempt(() => parseTemplateText(template));
  if (parts instanceof ExpressionError) {
    faults.push(faultOf(parts));
    return ANY;
  }
  const types = parts.map((part) => (typeof part === "string" ? TEXT : inferSlot(part, keys, faults)));
  return soleSlot(parts) ? (types[0] ?? ANY) : TEXT;
}

function inferSlot({ expression, offset }: Slot, keys: KeyTypes, faults: Fault[]): ValueType {
  const context = contextOf(keys);
  const type = infer(expression, context);
  for (const { from = 0, to = 0, ...fault } of context.faults) {
    faults.push({ ...fault, from: offset + from, to: offset + to });
  }
  return type;
}

/** `{{ exchange.base }}/orders` would encode the base's `://`, and so could never be called. */
function urlFaults(template: Value): Fault[] {
  const [first, next] = typeof template === "string" ? parseTemplateText(template) : [];
  if (typeof first !== "object" || !next || isRaw(first.expression)) return [];
  if (typeof next === "string" && next.startsWith("://")) return [];
  const { source, from, to } = first.expression;
  return [
    {
      code: "type_mismatch",
      message: `${code(source)} begins the URL, where percent-encoding would break it.`,
      fix: `Write ${code(`raw(${source})`)}.`,
      from: first.offset + from,
      to: first.offset + to,
    },
  ];
}

const HEADERS = unionOf([objectOf({}, ANY), NULL]);

function headerFaults(type: ValueType): Fault[] {
  if (!isAssignable(type, HEADERS)) {
    const message = `Headers must be an object, not ${describeType(type)}.`;
    return [{ code: "type_mismatch", message, fix: HEADERS_FIX }];
  }
  const names = type.kind === "object" ? Object.keys(type.fields) : [];
  return names.flatMap((name) => headerNameFault(name) ?? []).map(faultOf);
}
