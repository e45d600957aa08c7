import { findSlots } from "@/server/expressions/template-parts";
import { blocking, type Problem } from "../problem";
import { declaredParameters, PARAMETER_SLOT, splitAtPath } from "../url-parameters";
import { siblingOf, type PlacedField } from "../walk-fields";
import type { Rule } from "./rule";

/** Each `{name}` in a URL that a model fills in is a declared parameter, and comes after the host. */
export const parameterProblems: Rule = (flow) => flow.fields.flatMap(slotProblems);

function slotProblems(placed: PlacedField): Problem[] {
  const { field, value, path } = placed;
  if (field.kind !== "template" || !field.parameters || !placed.applies || typeof value !== "string")
    return [];
  const literal = withoutExpressions(value);
  if (splitAtPath(literal).origin.includes("{")) {
    const message = "A parameter can't be part of the host, or the model would choose where the call goes.";
    return [
      blocking("unconfigured", { field: path, message, fix: "Write out the host, and put it in the path." }),
    ];
  }

  const shape = siblingOf(placed, field.parameters);
  const declared = declaredParameters(shape?.applies ? shape.value : undefined);
  const unknown = [...literal.matchAll(PARAMETER_SLOT)].find(([, name = ""]) => !declared.includes(name));
  if (!unknown) return [];
  const message = `The URL has ${unknown[0]}, and there is no such parameter.`;
  return [
    blocking("unconfigured", { field: path, message, fix: "Declare the parameter, or correct its name." }),
  ];
}

function withoutExpressions(template: string): string {
  return findSlots(template).reduceRight(
    (text, { from, to }) => `${text.slice(0, from - 2)}x${text.slice(to + 2)}`,
    template,
  );
}
