import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { stringifyJson } from "@/server/expressions/json";
import { describeType } from "@/server/expressions/type-rules";
import type { ValueType } from "@/server/expressions/types";
import type {
  Field,
  Fields,
  KeySpec,
  NodeContract,
  OutputSpec,
  ReceiverContract,
  TypeSource,
  When,
} from "@/server/graph/contract";
import { describeNumber } from "@/server/graph/value-check";
import { nodeTypes } from "@/server/nodes/registry";
import { receiverTypes } from "@/server/receivers/registry";

export const REFERENCE_FILE = join(import.meta.dirname, "../docs/nodes.md");

const INTRODUCTION = `# Nodes and receivers

This page is generated from the contracts by \`npm run docs\`. \`GET /api/v1/node-types\` gives the same as JSON.

Required fields and outputs are **bold**. A _template_ is a JSON value whose strings may hold \`{{ expression }}\`.
A _key_ is a name such as \`exchange.total\`. A _secret_ is written as text, and reads back as \`{"saved": true}\`.
[Validation](validation.md) says which keys a node can read.`;

/** The text of docs/nodes.md. */
export async function nodeReference(): Promise<string> {
  const nodes = nodeTypes.map((type) => type.contract);
  const receivers = receiverTypes.map((type) => type.contract);
  const page = [
    INTRODUCTION,
    "## Nodes",
    overview("Type", nodes),
    ...nodes.flatMap(section),
    "## Receivers",
    "Each is an entry `{id, kind, config}` in the `receivers` of Start.",
    overview("Kind", receivers),
    ...receivers.flatMap(section),
  ];
  const options = await resolveConfig(REFERENCE_FILE);
  return format(page.filter(Boolean).join("\n\n"), { ...options, parser: "markdown" });
}

type Contract = NodeContract | ReceiverContract;

const code = (text: string) => `\`${text}\``;
const named = (name: string, required?: boolean) => (required ? `**${code(name)}**` : code(name));
const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" ");
const idOf = (contract: Contract) => ("type" in contract ? contract.type : contract.kind);
const headingOf = (contract: Contract) => `${contract.title} ${"type" in contract ? "node" : "receiver"}`;

function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

function overview(heading: string, contracts: Contract[]): string {
  const rows = contracts.map((contract) => {
    const anchor = headingOf(contract).toLowerCase().replaceAll(" ", "-");
    return [`[${code(idOf(contract))}](#${anchor})`, contract.summary];
  });
  return table([heading, "What it does"], rows);
}

function section(contract: Contract): string[] {
  const isNode = "type" in contract;
  return [
    `### ${headingOf(contract)}`,
    sentences(
      `${code(idOf(contract))}. ${contract.summary}`,
      isNode && contract.effect && "It has an external effect.",
      !isNode && contract.hasUrl && "It has a URL of its own.",
      contract.pro && "It needs the PRO plan.",
    ),
    table(["Field", "Takes", "Default", "Notes"], fieldRows(contract.fields, "")),
    isNode ? table(["Output", "Notes"], contract.outputs.map(outputRow)) : "",
    table(["Key", "Type", "Notes"], contract.produces.map(keyRow)),
  ];
}

function fieldRows(fields: Fields, prefix: string): string[][] {
  return Object.entries(fields).flatMap(([name, field]) => [
    [
      named(prefix + name, field.required),
      describeField(field),
      field.default === undefined ? "" : code(stringifyJson(field.default)),
      sentences(`${field.label}.`, field.help, describeWhen(field.when)),
    ],
    ...(field.kind === "list" ? fieldRows(field.item, `${prefix}${name}[].`) : []),
  ]);
}

function describeField(field: Field): string {
  switch (field.kind) {
    case "text":
      return field.format ? `text (${field.format})` : "text";
    case "number":
      return sentences(describeNumber(field), field.unit && `(${field.unit})`);
    case "choice":
      return field.choices.map(code).join(", ");
    case "template":
      return field.placement === "value" ? "template" : `template (${field.placement})`;
    case "expression":
      return field.expects ? `expression that gives ${describeType(field.expects)}` : "expression";
    case "key":
      return field.reads ? `key that holds ${describeType(field.reads)}` : "key";
    case "secret":
      return field.boundTo ? `secret, bound to ${code(field.boundTo)}` : "secret";
    case "reference":
      return field.multiple ? `list of ${field.to} ids` : `${field.to} id`;
    case "strings":
      return "list of texts";
    case "shape":
      return "JSON Schema";
    case "receivers":
      return "list of [receivers](#receivers)";
    default:
      return field.kind;
  }
}

function describeWhen(when: When | undefined): string | undefined {
  return (
    when && `Only when ${code(when.field)} is ${when.is.map((value) => code(String(value))).join(" or ")}.`
  );
}

const OUTPUT_NOTES: Record<OutputSpec["kind"], string> = {
  exit: "Its children run in order.",
  body: "Runs once for each turn.",
  branches: "Its children run at once.",
  done: "Runs last.",
};

function outputRow(output: OutputSpec): string[] {
  const notes = sentences(
    output.each && `One for each of ${code(output.each)}, under its ${code("name")}.`,
    output.guard && `Taken when ${code(output.guard)} holds.`,
    output.fallback && "Taken when no condition holds.",
    output.catches && "Taken when the node fails. With no child here, the run fails.",
  );
  const name = named(output.each ? `<${output.name}>` : output.name, output.required);
  return [name, sentences(notes || OUTPUT_NOTES[output.kind], describeWhen(output.when))];
}

function keyRow(spec: KeySpec): string[] {
  const path = spec.kind === "configurable_key" && spec.list ? `${spec.list}[].` : "";
  return [
    spec.kind === "fixed_key" ? code(spec.key) : `named in ${code(path + spec.field)}`,
    describeSource(spec.type),
    sentences(
      spec.help,
      spec.outputs && `Under ${spec.outputs.map(code).join(" and ")}.`,
      spec.optional && "It may be absent.",
      describeWhen(spec.when),
    ),
  ];
}

function describeSource(source: TypeSource): string {
  switch (source.from) {
    case "fixed":
      return describeFixed(source.type);
    case "field":
      return `what ${code(source.field)} gives`;
    case "item":
      return `an item of ${describeSource(source.of)}`;
    case "list":
      return `a list of ${describeSource(source.of)}`;
    case "union":
      return source.of.map(describeSource).join(", or ");
    case "declared":
      return `as ${code(source.field)} declares, or else ${describeSource(source.otherwise)}`;
    case "choice":
      return Object.entries(source.cases)
        .map(([value, type]) => `with ${code(source.field)} ${code(value)}, ${describeSource(type)}`)
        .join("; ");
  }
}

function describeFixed(type: ValueType): string {
  const names = type.kind === "object" ? Object.keys(type.fields) : [];
  return names.length > 0 ? code(`{${names.join(", ")}}`) : describeType(type);
}

if (process.argv[1] === import.meta.filename) await writeFile(REFERENCE_FILE, await nodeReference());
