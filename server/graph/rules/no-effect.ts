import { isObject, type Value } from "@/server/expressions/value";
import type { Field, When } from "../contract";
import { possibleEntries } from "../flow/entry-keys";
import { applies } from "../outputs";
import { warning, type Problem } from "../problem";
import { holdsSecret } from "../secret-marker";
import { siblingOf, valueOf, type PlacedField } from "../walk-fields";
import { quote } from "../wording";
import type { Rule } from "./rule";

const oneOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** Something to send, which another field's value leaves out: a token with no `auth`, a body on a GET. */
export const ignoredProblems: Rule = (flow) => flow.fields.filter(isIgnored).flatMap(explainIgnored);

export function isIgnored(placed: PlacedField): boolean {
  const { field, value } = placed;
  if (placed.applies || !placed.group.applies) return false;
  if (field.kind === "secret") return holdsSecret(value);
  if (field.kind !== "template" && field.kind !== "reference") return false;
  return isGiven(placed);
}

function isGiven({ field, value }: PlacedField): boolean {
  if (value === undefined || value === null || value === "" || value === field.default) return false;
  return !isObject(value) || Object.keys(value).length > 0;
}

function explainIgnored(placed: PlacedField): Problem[] {
  const cause = causeOfHiding(placed);
  if (!cause) return [];
  const { field } = cause.by;
  const current = valueOf(cause.by) ?? null;
  const wanted = oneOf.format(cause.when.is.map((value) => choiceName(field, value)));
  return [
    warning("ignored_field", {
      field: placed.path,
      message: `"${placed.field.label}" is ignored while "${field.label}" (\`${cause.by.name}\`) is ${choiceName(field, current)}.`,
      fix: `Choose ${wanted} there, or remove it.`,
    }),
  ];
}

/** The field that hides this one may be hidden itself. The cause is the first that shows. */
function causeOfHiding(placed: PlacedField): { by: PlacedField; when: When } | undefined {
  const { when } = placed.field;
  const by = when && siblingOf(placed, when.field);
  if (!when || !by) return undefined;
  return by.applies ? { by, when } : causeOfHiding(by);
}

function choiceName(field: Field, value: Value): string {
  const label = field.kind === "choice" && typeof value === "string" ? field.labels?.[value] : undefined;
  return quote(label ?? value);
}

/** An answer that is meant for a caller, when none waits. A body alone may be meant as the run's output. */
export const unheardProblems: Rule = (flow, { analysis }) => {
  const forCaller = flow.contract?.answers;
  if (!forCaller || !flow.reachable) return [];
  if (!flow.fields.some((placed) => forCaller.includes(placed.path) && isGiven(placed))) return [];
  const entries = possibleEntries(analysis.entries, flow.scope);
  const unheard = entries.every(
    ({ contract, config }) =>
      contract.answersAtOnce && applies(contract.answersAtOnce, contract.fields, config),
  );
  if (entries.length === 0 || !unheard) return [];
  return [
    warning("unheard_answer", {
      message: "The caller never gets this answer: Start answers it at once, with the run's id.",
      fix: `In Start, set "Answer the caller" to "With the run's answer" (\`reply: "sync"\`).`,
    }),
  ];
};
