import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { nearest, shorten } from "@/server/expressions/wording";
import type { Contracts, Field, NodeContract } from "./contract";
import { localIdSchema, type PipelineDocument, type PipelineNode } from "./document";
import { applies } from "./outputs";
import type { Fault, Problem } from "./problem";
import { sameValue } from "./same-value";
import { isSecretWrite } from "./secret-marker";
import { choiceFault, valueFault, wrongSort } from "./value-check";
import {
  contractOf,
  itemGroup,
  mapFields,
  place,
  rootGroup,
  valueOf,
  type FieldGroup,
  type PlacedField,
} from "./walk-fields";
import { quote } from "./wording";

/** Why a write must be refused. Only the configs that it changes are checked. */
export function checkWrite(
  contracts: Contracts,
  before: PipelineDocument | undefined,
  after: PipelineDocument,
): Problem[] {
  const stored = new Map(before?.nodes.map((node) => [node.id, node]));
  const changed = after.nodes.filter((node) => !sameConfig(contracts, stored.get(node.id), node));
  return [...checkIds(after), ...changed.flatMap((node) => checkConfig(contracts, node))];
}

/** How a node's config departs from its contract. A node with no config, or of an unknown type, passes. */
export function checkConfig(contracts: Contracts, node: PipelineNode): Problem[] {
  const contract = contractOf(contracts, node);
  if (!contract || !node.config) return [];

  const problems: Problem[] = [];
  const refuse: Check["refuse"] = (field, fault) => {
    if (fault) problems.push(refusal(node.id, `\`${field}\` ${fault.message}.`, fault.fix, field));
  };
  checkGroup({ contracts, contract, refuse }, rootGroup(contract, node));
  return problems;
}

/** A node that was dropped on the canvas, and can't run until its fields are filled in. */
export function needsSetup(contract: NodeContract, node: PipelineNode): boolean {
  if (node.config) return false;
  const group = rootGroup(contract, node);
  return Object.entries(contract.fields).some(([name, field]) => isMissing(place(group, name, field)));
}

interface Check {
  contracts: Contracts;
  contract: NodeContract;
  refuse(path: string, fault: Fault | undefined): void;
}

function refusal(node: string, message: string, fix: string, field?: string): Problem {
  return { severity: "error", code: "invalid_config", node, ...(field && { field }), message, fix };
}

function sameConfig(contracts: Contracts, before: PipelineNode | undefined, after: PipelineNode): boolean {
  if (before?.type !== after.type) return false;
  if (sameValue(before.config, after.config)) return true;
  const withoutSecrets = (node: PipelineNode) =>
    mapFields(contracts, node, ({ field, value }) =>
      field.kind === "secret" && isSecretWrite(value) ? undefined : value,
    ).config;
  return sameValue(withoutSecrets(before), withoutSecrets(after));
}

function checkIds({ nodes, links }: PipelineDocument): Problem[] {
  const problems: Problem[] = [];
  const ids = new Set<string>();
  for (const { id } of nodes) {
    if (ids.has(id)) problems.push(refusal(id, `Two nodes have the id "${id}".`, "Give each its own id."));
    ids.add(id);
  }
  for (const { from, to } of links) {
    const missing = [from, to].find((id) => !ids.has(id));
    if (missing === undefined) continue;
    const message = `A link goes from "${from}" to "${to}", and no node has the id "${missing}".`;
    problems.push(refusal(missing, message, "Remove the link, or add that node."));
  }
  return problems;
}

function checkGroup(check: Check, group: FieldGroup): void {
  checkNames(check, group.prefix, group.values, Object.keys(group.fields));
  for (const [name, field] of Object.entries(group.fields)) {
    const placed = place(group, name, field);
    // A hidden secret is checked too: a malformed one wouldn't be lifted out of the document.
    if (!placed.applies && field.kind !== "secret") continue;

    if (isMissing(placed)) check.refuse(placed.path, missingFault(field));
    else if (placed.value !== undefined)
      check.refuse(placed.path, valueFault(field, placed.value) ?? clashFault(placed));
    if (field.kind === "list" || field.kind === "receivers") checkItems(check, placed);
  }
}

function checkNames(check: Check, prefix: string, values: ValueObject, known: string[]): void {
  for (const name of Object.keys(values)) {
    if (known.includes(name)) continue;
    const meant = nearest(name, known);
    const others =
      known.length > 0 ? `The fields here are ${known.join(", ")}.` : "There are no fields here.";
    check.refuse(prefix + shorten(name), {
      message: meant ? `isn't a field here; the nearest is \`${meant}\`` : "isn't a field here",
      fix: meant ? `Rename it to \`${meant}\`.` : `Remove it. ${others}`,
    });
  }
}

export function isRequired({ field, group }: PlacedField): boolean {
  const when = field.kind === "secret" ? field.requiredWhen : undefined;
  return when ? applies(when, group.fields, group.values) : field.required === true;
}

function isMissing(placed: PlacedField): boolean {
  const { field } = placed;
  if (!field.required || !placed.applies || field.kind === "secret") return false;
  const value = valueOf(placed);
  if (value === undefined) return true;
  // There "" and [] are values like any other.
  if (field.kind === "template" && field.placement === "value") return false;
  return typeof value === "string" ? value.trim() === "" : Array.isArray(value) && value.length === 0;
}

/** Whether the sibling that this field excludes is set. An empty list isn't. */
export function isExcluded({ field, group }: PlacedField): boolean {
  return field.excludes !== undefined && isSet(group.values[field.excludes]);
}

function isSet(value: Value | undefined): boolean {
  return value !== undefined && !(Array.isArray(value) && value.length === 0);
}

function clashFault(placed: PlacedField): Fault | undefined {
  if (!isSet(placed.value) || !isExcluded(placed)) return undefined;
  return { message: `can't be set together with \`${placed.field.excludes}\``, fix: "Remove one of them." };
}

function missingFault(field: Field): Fault {
  if (field.kind === "list" || field.kind === "receivers") {
    const item = field.kind === "list" ? field.itemLabel.toLowerCase() : "receiver";
    return { message: `needs at least one ${item}`, fix: `Add one under "${field.label}".` };
  }
  if (field.kind === "choice")
    return { message: "is required", fix: `Use one of ${field.choices.join(", ")}.` };
  return { message: "is required", fix: `Fill in "${field.label}".` };
}

function checkItems(check: Check, list: PlacedField): void {
  if (!Array.isArray(list.value)) return;
  const identity = list.field.kind === "list" ? list.field.identity : "id";
  const seen = new Set<Value>();

  list.value.forEach((item, index) => {
    const path = `${list.path}.${index}`;
    if (!isObject(item)) return check.refuse(path, wrongSort(item, "an object of fields"));
    if (list.field.kind === "receivers") checkReceiver(check, path, item);
    else check.refuse(`${path}.name`, takenOutputFault(check.contract, list, item.name));

    const name = identity === undefined ? undefined : item[identity];
    if (typeof name === "string" && seen.has(name)) {
      check.refuse(`${path}.${identity}`, {
        message: `is ${quote(name)}, as in an earlier item`,
        fix: `Give each item its own ${identity}.`,
      });
    }
    if (name) seen.add(name);

    const group = itemGroup(check.contracts, list, item, index);
    if (group) checkGroup(check, group);
  });
}

function checkReceiver(check: Check, path: string, entry: ValueObject): void {
  checkNames(check, `${path}.`, entry, ["id", "kind", "config"]);
  const { id, kind, config = {} } = entry;

  if (!localIdSchema.safeParse(id).success) {
    const message = id === undefined ? "is required" : `is ${quote(id)}, which can't be an id`;
    check.refuse(`${path}.id`, { message, fix: "Use 1 to 64 letters, digits, hyphens or underscores." });
  }

  const kinds = check.contracts.receivers.map((contract) => contract.kind);
  const required = { message: "is required", fix: `Use one of ${kinds.join(", ")}.` };
  check.refuse(`${path}.kind`, kind === undefined ? required : choiceFault(kinds, kind));
  if (!isObject(config)) check.refuse(`${path}.config`, wrongSort(config, "an object of fields"));
}

/** An item that becomes an output can't take the name of one that the node always has. */
function takenOutputFault(contract: NodeContract, list: PlacedField, name: Value | undefined) {
  if (!contract.outputs.some((output) => output.each === list.path)) return undefined;
  const taken = contract.outputs.find((output) => !output.each && output.name === name);
  return taken && { message: `is "${taken.name}", which is already an output`, fix: "Choose another name." };
}
