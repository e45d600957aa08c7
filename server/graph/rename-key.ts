import { renameInExpression, renameInTemplate } from "@/server/expressions/rename";
import type { Value } from "@/server/expressions/value";
import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import { analyse } from "./key-flow";
import { sameValue } from "./same-value";
import { mapFields, valueOf, type PlacedField } from "./walk-fields";

export interface Renaming {
  /** The node that produces the key. */
  node: string;
  from: string;
  to: string;
}

/**
 * Renames a key in the node that produces it, and in each field that can read that node's value. A field
 * that sees another node's key of the same name is left alone.
 */
export function renameKey(
  document: PipelineDocument,
  contracts: Contracts,
  renaming: Renaming,
): PipelineDocument {
  const { keysAt, producedBy } = analyse(document, contracts);
  const naming = producedBy(renaming.node).flatMap(
    ({ key, field }) => (key === renaming.from && field) || [],
  );
  if (naming.length === 0) return document;

  const nodes = document.nodes.map((node) =>
    mapFields(contracts, node, (placed) => {
      if (node.id === renaming.node && naming.includes(placed.path)) return renaming.to;
      const sees = keysAt(node.id, placed.path).get(renaming.from)?.producers.includes(renaming.node);
      return sees ? renameIn(placed, renaming) : placed.value;
    }),
  );
  return { ...document, nodes };
}

function renameIn(placed: PlacedField, { from, to }: Renaming): Value | undefined {
  const { field } = placed;
  const value = valueOf(placed);
  let renamed = value;
  if (field.kind === "template" && value !== undefined) renamed = renameInTemplate(value, from, to);
  if (field.kind === "key" && field.reads && value === from) renamed = to;
  if ((field.kind === "expression" || field.kind === "condition") && typeof value === "string") {
    renamed = renameInExpression(value, from, to);
  }
  return sameValue(renamed, value) ? placed.value : renamed;
}
