import { isObject, type ValueObject } from "@/server/expressions/value";
import type { Fields, NodeContract, OutputSpec, When } from "./contract";

/** Whether something that a contract makes conditional applies to this config. */
export function applies(when: When | undefined, fields: Fields, config: ValueObject | undefined): boolean {
  if (!when) return true;
  const controlling = fields[when.field];
  const value = config?.[when.field] ?? controlling?.default;
  return when.is.some((allowed) => allowed === value) && applies(controlling?.when, fields, config);
}

/** The outputs that a node has as it is configured, such as one for each of a router's routes. */
export function outputsOf(contract: NodeContract, config: ValueObject | undefined): OutputSpec[] {
  return contract.outputs.flatMap((output) => {
    if (!applies(output.when, contract.fields, config)) return [];
    if (!output.each) return [output];

    const items = config?.[output.each];
    if (!Array.isArray(items)) return [];
    return items.flatMap((item) =>
      isObject(item) && typeof item.name === "string" ? [{ ...output, name: item.name }] : [],
    );
  });
}
