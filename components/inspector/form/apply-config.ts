import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import type { Contracts, NodeContract } from "@/server/graph/contract";
import type { Link, PipelineDocument, PipelineNode } from "@/server/graph/document";
import { outputsOf } from "@/server/graph/outputs";
import { renameKey } from "@/server/graph/rename-key";
import { outputOf } from "@/server/graph/tree";
import { contractOf, fieldsOf, mapFields, type PlacedField, valueOf } from "@/server/graph/walk-fields";
import { setAt } from "./paths";

/** For each item of a list, the index that it had before; null for a new one. */
export type Order = (number | null)[];

/** A config as the form has it. The orders tell a renamed item from a moved or a replaced one. */
export interface Edit {
  config: ValueObject;
  /** By list field, against the document's config. A list that isn't here has kept its order. */
  orders: Record<string, Order>;
}

export function editField(edit: Edit, path: string, value: Value | undefined, order?: Order): Edit {
  const config = setAt(edit.config, path, value);
  if (!order) return { ...edit, config };
  const composed = order.map((index) => (index === null ? null : indexBefore(edit, path, index)));
  return { config, orders: { ...edit.orders, [path]: composed } };
}

export function replaceNode(document: PipelineDocument, node: PipelineNode): PipelineDocument {
  return { ...document, nodes: document.nodes.map((other) => (other.id === node.id ? node : other)) };
}

/** The document with the node's new config, and with the links and readers that depend on it kept in step. */
export function applyEdit(
  contracts: Contracts,
  document: PipelineDocument,
  node: PipelineNode,
  edit: Edit,
): PipelineDocument {
  const contract = contractOf(contracts, node);
  const links = contract ? followOutputs(contract, document.links, node, edit) : document.links;
  return followKeys(contracts, { ...document, links }, node, edit);
}

function indexBefore({ orders }: Edit, list: string, index: number): number | null {
  return orders[list] ? (orders[list][index] ?? null) : index;
}

function itemNames(items: Value | undefined): (Value | undefined)[] {
  return Array.isArray(items) ? items.map((item) => (isObject(item) ? item.name : undefined)) : [];
}

function followOutputs(contract: NodeContract, links: Link[], node: PipelineNode, edit: Edit): Link[] {
  const successors = new Map<Value | undefined, Value | undefined>();
  for (const output of outputsOf(contract, node.config)) successors.set(output.name, undefined);
  for (const { name, each } of outputsOf(contract, edit.config)) if (!each) successors.set(name, name);
  for (const { each } of contract.outputs) {
    if (!each) continue;
    const before = itemNames(node.config?.[each]);
    itemNames(edit.config[each]).forEach((name, index) => {
      const origin = indexBefore(edit, each, index);
      if (origin !== null) successors.set(before[origin], name);
    });
  }

  return links.flatMap((link) => {
    if (link.from !== node.id || !successors.has(outputOf(link))) return [link];
    const output = successors.get(outputOf(link));
    if (typeof output !== "string") return [];
    return [output === outputOf(link) ? link : { ...link, output }];
  });
}

function namesKey({ applies, field }: PlacedField): boolean {
  return applies && field.kind === "key" && !field.reads;
}

function producedNames(contracts: Contracts, node: PipelineNode): Map<string, string> {
  const names = new Map<string, string>();
  for (const placed of fieldsOf(contracts, node)) {
    const name = valueOf(placed);
    if (namesKey(placed) && typeof name === "string") names.set(placed.path, name);
  }
  return names;
}

function followKeys(contracts: Contracts, document: PipelineDocument, node: PipelineNode, edit: Edit) {
  const edited = { ...node, config: edit.config };
  const before = producedNames(contracts, node);
  const renames = [...producedNames(contracts, edited)].flatMap(([path, to]) => {
    const [list = "", index, ...rest] = path.split(".");
    const pathBefore = index ? [list, indexBefore(edit, list, Number(index)), ...rest].join(".") : path;
    const from = before.get(pathBefore);
    return from === undefined || from === to ? [] : [{ path, from, to }];
  });

  // Readers are found under the old names. They pass through unique ones, so that two keys can swap.
  const passing = renames.map((rename, index) => ({ ...rename, via: `exchange.__renaming_${index}` }));
  const underOldNames = passing.reduce((config, { path, from }) => setAt(config, path, from), edit.config);
  let result = replaceNode(document, { ...node, config: underOldNames });
  for (const { from, via } of passing)
    result = renameKey(result, contracts, { node: node.id, from, to: via });
  for (const { via, to } of passing) result = renameKey(result, contracts, { node: node.id, from: via, to });

  // The names themselves end up as they were typed: a cleared one stays unset, and a new item keeps its own.
  const typed = new Map(fieldsOf(contracts, edited).map(({ path, value }) => [path, value]));
  const renamed = result.nodes.find(({ id }) => id === node.id) ?? edited;
  return replaceNode(
    result,
    mapFields(contracts, renamed, (placed) => (namesKey(placed) ? typed.get(placed.path) : placed.value)),
  );
}
