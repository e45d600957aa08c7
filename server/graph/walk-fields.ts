import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import type { Contracts, Field, Fields, NodeContract, ReceiverContract } from "./contract";
import type { PipelineNode } from "./document";
import { applies } from "./outputs";

/** An object of fields: a node's config, one item of a list, or one receiver's config. */
export interface FieldGroup {
  fields: Fields;
  values: ValueObject;
  /** What its fields' paths begin with: nothing, or `routes.0.`. */
  prefix: string;
  /** What its secrets' paths begin with: nothing, or `receivers/hook/`. */
  secretPrefix: string;
  /** In a list's item, the field that names it. */
  identity?: string;
  /** False inside a list that is itself hidden. */
  applies: boolean;
  receiver?: { id: string; contract: ReceiverContract };
}

/** One declared field at one place in a config, whether it is set or not. */
export interface PlacedField {
  name: string;
  field: Field;
  /** As a problem names it: `url`, `routes.0.when`, `receivers.1.config.reply`. */
  path: string;
  /** It survives reordering: `token`, `receivers/<id>/hmac_secret`, `tools/<identity>/token`. */
  secretPath: string;
  /** As written, without the default. A drifted config may hold anything here. */
  value: Value | undefined;
  /** False while a `when` hides it. */
  applies: boolean;
  /** The field and its siblings. */
  group: FieldGroup;
}

export function contractOf(contracts: Contracts, node: Pick<PipelineNode, "type">): NodeContract | undefined {
  return contracts.nodes.find((contract) => contract.type === node.type);
}

export function receiverContractOf(
  contracts: Contracts,
  kind: Value | undefined,
): ReceiverContract | undefined {
  return contracts.receivers.find((contract) => contract.kind === kind);
}

/** Every field of a node, those in lists and receivers too, in the contract's order. */
export function fieldsOf(contracts: Contracts, node: PipelineNode): PlacedField[] {
  const placed: PlacedField[] = [];
  mapFields(contracts, node, (each) => {
    placed.push(each);
    return each.value;
  });
  return placed;
}

/** The field's value, or else its default. */
export function valueOf({ field, value }: Pick<PlacedField, "field" | "value">): Value | undefined {
  return value === undefined ? field.default : value;
}

export function siblingOf({ group }: PlacedField, name: string): PlacedField | undefined {
  const field = group.fields[name];
  return field && place(group, name, field);
}

type Change = (placed: PlacedField) => Value | undefined;

/**
 * The node with each field's value replaced by what `change` returns; `undefined` removes it. A list is
 * offered before its items. Whatever didn't change keeps its identity, the node included.
 */
export function mapFields(contracts: Contracts, node: PipelineNode, change: Change): PipelineNode {
  const contract = contractOf(contracts, node);
  if (!contract) return node;
  const group = rootGroup(contract, node);
  const config = mapGroup(contracts, group, change);
  return config === group.values ? node : { ...node, config };
}

export function rootGroup(contract: NodeContract, node: PipelineNode): FieldGroup {
  return { fields: contract.fields, values: node.config ?? {}, prefix: "", secretPrefix: "", applies: true };
}

/** The group of one item of a list or of Start's receivers, unless the item is malformed. */
export function itemGroup(
  contracts: Contracts,
  list: PlacedField,
  item: Value,
  index: number,
): FieldGroup | undefined {
  if (!isObject(item)) return undefined;
  const { field } = list;

  if (field.kind === "list") {
    const identity = field.identity === undefined ? undefined : item[field.identity];
    return {
      fields: field.item,
      values: item,
      prefix: `${list.path}.${index}.`,
      secretPrefix: `${list.secretPath}/${typeof identity === "string" ? identity : index}/`,
      identity: field.identity,
      applies: list.applies,
      receiver: list.group.receiver,
    };
  }

  const contract = receiverContractOf(contracts, item.kind);
  const { id, config = {} } = item;
  if (!contract || typeof id !== "string" || !isObject(config)) return undefined;
  return {
    fields: contract.fields,
    values: config,
    prefix: `${list.path}.${index}.config.`,
    secretPrefix: `${list.secretPath}/${id}/`,
    applies: list.applies,
    receiver: { id, contract },
  };
}

/** The well-formed items of a list or of Start's receivers. Any other field has none. */
export function itemGroups(contracts: Contracts, list: PlacedField): FieldGroup[] {
  if (!hasItems(list.field) || !Array.isArray(list.value)) return [];
  return list.value.flatMap((item, index) => itemGroup(contracts, list, item, index) ?? []);
}

export function place(group: FieldGroup, name: string, field: Field): PlacedField {
  return {
    name,
    field,
    path: group.prefix + name,
    secretPath: group.secretPrefix + name,
    value: group.values[name],
    applies: group.applies && applies(field.when, group.fields, group.values),
    group,
  };
}

function hasItems(field: Field): boolean {
  return field.kind === "list" || field.kind === "receivers";
}

function mapGroup(contracts: Contracts, group: FieldGroup, change: Change): ValueObject {
  let values = group.values;
  for (const [name, field] of Object.entries(group.fields)) {
    const placed = place(group, name, field);
    let value = change(placed);
    if (hasItems(field) && Array.isArray(value)) value = mapItems(contracts, placed, value, change);
    if (value === placed.value) continue;

    values = { ...values };
    if (value === undefined) delete values[name];
    else values[name] = value;
  }
  return values;
}

function mapItems(contracts: Contracts, list: PlacedField, items: Value[], change: Change): Value[] {
  const mapped = items.map((item, index) => {
    const group = itemGroup(contracts, list, item, index);
    if (!group || !isObject(item)) return item;
    const values = mapGroup(contracts, group, change);
    if (values === group.values) return item;
    return list.field.kind === "list" ? values : { ...item, config: values };
  });
  return mapped.every((item, index) => item === items[index]) ? items : mapped;
}
