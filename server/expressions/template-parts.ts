import { ExpressionError } from "./error";
import { attempt, parseExpression, remembering } from "./parse";
import type { Expression } from "./syntax";

/** `offset` is where the expression's source begins in the template's string. */
export interface Slot {
  expression: Expression;
  offset: number;
}

export type TemplatePart = string | Slot;

/** Where each `{{ }}`'s source lies. One that is never closed ends with the text. */
export function findSlots(text: string): { from: number; to: number; closed: boolean }[] {
  const slots = [];
  for (let open = text.indexOf("{{"); open >= 0;) {
    const close = findClose(text, open + 2);
    slots.push({ from: open + 2, to: close ?? text.length, closed: close !== undefined });
    open = close === undefined ? -1 : text.indexOf("{{", close + 2);
  }
  return slots;
}

/** Braces inside a CEL text or an object literal don't close the expression. */
function findClose(text: string, from: number): number | undefined {
  let depth = 0;
  let quote: string | undefined;
  for (let at = from; at < text.length; at++) {
    const character = text.charAt(at);
    if (quote) {
      if (character === "\\") {
        at++;
      } else if (text.startsWith(quote, at)) {
        at += quote.length - 1;
        quote = undefined;
      }
    } else if (character === "'" || character === '"') {
      quote = text.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
      at += quote.length - 1;
    } else if (character === "{") {
      depth++;
    } else if (character === "}") {
      if (depth === 0 && text[at + 1] === "}") return at;
      depth = Math.max(0, depth - 1);
    }
  }
  return undefined;
}

/** Throws a `bad_expression`, whose span is in `text`. */
export const parseTemplateText = remembering(splitTemplate);

function splitTemplate(text: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let copied = 0;
  for (const { from, to, closed } of findSlots(text)) {
    const whole = { from: from - 2, to: closed ? to + 2 : to };
    if (!closed) {
      const fix =
        "Close every quote in it, and end it with `}}`. For the braces themselves, write `{{ '{{' }}`.";
      throw new ExpressionError("bad_expression", "A `{{` is never closed.", fix, whole);
    }
    const expression = attempt(() => parseExpression(text.slice(from, to)));
    if (expression instanceof ExpressionError) {
      const { code, reason, fix, span } = expression;
      throw new ExpressionError(
        code,
        reason,
        fix,
        span ? { from: from + span.from, to: from + span.to } : whole,
      );
    }
    if (whole.from > copied) parts.push(text.slice(copied, whole.from));
    parts.push({ expression, offset: from });
    copied = whole.to;
  }
  if (copied < text.length) parts.push(text.slice(copied));
  return parts;
}

/** The expression of a string that is exactly one. */
export function soleSlot(parts: TemplatePart[]): Slot | undefined {
  const [first] = parts;
  return parts.length === 1 && typeof first === "object" ? first : undefined;
}

/** Whether its value goes into a URL as it is. */
export function isRaw(expression: Expression): boolean {
  if (expression.kind === "conditional") return isRaw(expression.ifTrue) && isRaw(expression.ifFalse);
  return expression.kind === "call" && expression.builtin.name === "raw";
}
