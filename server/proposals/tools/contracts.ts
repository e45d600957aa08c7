import { z } from "zod";
import { FUNCTION_DOCS } from "@/server/expressions/functions";
import { stringifyJson } from "@/server/expressions/json";
import { describeType } from "@/server/expressions/type-rules";
import { nearest } from "@/server/expressions/wording";
import { Refusal } from "@/server/foundations/refusal";
import type {
  Field,
  Fields,
  KeySpec,
  NodeContract,
  OutputSpec,
  ReceiverContract,
  When,
} from "@/server/graph/contract";
import { listNodeTypes } from "@/server/pipelines/list-node-types";
import { defineTool } from "./define";

type Contract = NodeContract | ReceiverContract;

export const readContracts = defineTool({
  name: "read_contracts",
  title: "Reading node types",
  description:
    "With no `types`, lists the node types, the kinds of receiver and the functions of expressions. With `types`, gives the fields, outputs and produced keys of each. Read a type before you write its config.",
  needs: "read",
  input: z.strictObject({
    types: z.array(z.string().max(64)).max(30).optional().describe("Node types, or kinds of receiver."),
  }),
  async run(actor, { types = [] }) {
    const { items: nodes, receivers } = await listNodeTypes(actor, {});
    const all = [...nodes, ...receivers];
    if (types.length > 0) return types.flatMap((type) => named(all, type).map(describe)).join("\n\n");

    const line = (contract: Contract) => `- ${nameOf(contract)}: ${contract.summary}`;
    return [
      "Node types:",
      ...nodes.map(line),
      "Receivers, in Start's config:",
      ...receivers.map(line),
      `Functions: ${FUNCTION_DOCS.map(({ signature }) => signature).join("; ")}`,
    ].join("\n");
  },
});

function nameOf(contract: Contract): string {
  return "type" in contract ? contract.type : contract.kind;
}

/** A node type and a receiver may share a name. */
function named(all: Contract[], name: string): Contract[] {
  const found = all.filter((contract) => nameOf(contract) === name);
  if (found.length > 0) return found;
  const names = [...new Set(all.map(nameOf))];
  const meant = nearest(name, names);
  const fix = meant ? `The nearest is "${meant}".` : `Use one of ${names.join(", ")}.`;
  throw new Refusal("invalid", `There is no node type or receiver "${name}". ${fix}`);
}

function describe(contract: Contract): string {
  const isNode = "type" in contract;
  return [
    `${isNode ? "Node" : "Receiver"} ${nameOf(contract)}${contract.pro ? " (PRO)" : ""}: ${contract.summary}`,
    ...fieldLines(contract.fields, ""),
    isNode && `Outputs: ${contract.outputs.map(describeOutput).join("; ")}`,
    contract.produces.length > 0 && `Produces: ${contract.produces.map(describeKey).join("; ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function fieldLines(fields: Fields, indent: string): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const facts = [
      describeValue(field),
      field.required && "required",
      field.default !== undefined && `default ${stringifyJson(field.default)}`,
      describeWhen(field.when),
    ];
    const line = `${indent}- ${name}: ${facts.filter(Boolean).join(", ")}. ${field.help ?? ""}`.trimEnd();
    return field.kind === "list" ? [line, ...fieldLines(field.item, `${indent}  `)] : [line];
  });
}

function describeValue(field: Field): string {
  switch (field.kind) {
    case "choice":
      return field.choices.map((choice) => `"${choice}"`).join(" | ");
    case "number":
      return `number ${field.min ?? ""}..${field.max ?? ""}`;
    case "text":
      return field.format ? `text (${field.format})` : "text";
    case "template":
      return `template (${field.placement})`;
    case "key":
      return field.reads ? "a key that it reads" : "a key to produce, such as exchange.total";
    case "reference":
      return `${field.multiple ? "list of ids" : "id"} of a ${field.to}, from the pipeline's references`;
    case "receivers":
      return "list of {id, kind, config}";
    case "list":
      return "list of objects";
    case "strings":
      return "list of texts";
    case "shape":
      return "JSON Schema";
    case "secret":
      return "secret, for a person to fill in";
    case "condition":
    case "expression":
      return `CEL ${field.kind}, with no braces`;
    case "boolean":
      return "boolean";
  }
}

function describeWhen(when: When | undefined): string | undefined {
  return when && `only if ${when.field} is ${when.is.join(" or ")}`;
}

function describeOutput({ name, each, required, catches, when }: OutputSpec): string {
  return [
    each ? `one for each item of ${each}, by its name` : name,
    required && "needs a child",
    catches && "taken when it fails",
    describeWhen(when),
  ]
    .filter(Boolean)
    .join(", ");
}

function describeKey(key: KeySpec): string {
  return [
    key.kind === "fixed_key" ? key.key : `the key named in ${key.field}`,
    key.type.from === "fixed" && describeType(key.type.type),
    key.outputs && `under ${key.outputs.join(" and ")}`,
    describeWhen(key.when),
  ]
    .filter(Boolean)
    .join(", ");
}
