import { create } from "zustand";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import { sameValue } from "@/server/graph/same-value";
import { fieldsOf, mapFields } from "@/server/graph/walk-fields";
import type { Edit } from "./apply-config";

/** What a person typed into a node's form, and the document doesn't have. */
export interface Unsaved {
  /** The document's node that it was typed over. */
  base: PipelineNode;
  /** A config that the write check refuses. */
  refused?: Edit;
  /** Text that isn't a value yet, such as half-typed JSON, by the path of its field. */
  texts: Record<string, string>;
}

/** By `formIdOf`. It outlives the panel, so a form is as it was left when its node is selected again. */
export const useUnsavedForms = create<Record<string, Unsaved | undefined>>(() => ({}));

export function formIdOf(pipelineId: string, node: PipelineNode): string {
  return `${pipelineId}/${node.id}`;
}

/**
 * The unsaved form over the node as it is now; nothing if undo or a reload has changed the node. A save only
 * swaps secrets for their markers, which the form takes over unless it has newer ones.
 */
export function rebase(contracts: Contracts, unsaved: Unsaved, node: PipelineNode): Unsaved | undefined {
  const { base, refused } = unsaved;
  if (base.type !== node.type) return undefined;
  if (base.config === node.config) return unsaved;
  if (!sameValue(withoutSecrets(contracts, base), withoutSecrets(contracts, node))) return undefined;
  if (!refused) return unsaved;

  const before = secretsOf(contracts, base);
  const now = secretsOf(contracts, node);
  const { config = {} } = mapFields(contracts, { ...node, config: refused.config }, (placed) => {
    const untouched =
      placed.field.kind === "secret" && sameValue(placed.value, before.get(placed.secretPath));
    return untouched ? now.get(placed.secretPath) : placed.value;
  });
  return { ...unsaved, base: node, refused: { ...refused, config } };
}

/**
 * The document as its forms show it. A loop can't be saved before its condition, which reads its body, and yet
 * the body needs the keys that were named in the loop's form.
 */
export function withUnsaved(
  document: PipelineDocument,
  pipelineId: string,
  forms: Record<string, Unsaved | undefined>,
): PipelineDocument {
  const nodes = document.nodes.map((node) => {
    const form = forms[formIdOf(pipelineId, node)];
    return form?.refused && form.base.config === node.config
      ? { ...node, config: form.refused.config }
      : node;
  });
  return nodes.every((node, index) => node === document.nodes[index]) ? document : { ...document, nodes };
}

function withoutSecrets(contracts: Contracts, node: PipelineNode) {
  return mapFields(contracts, node, ({ field, value }) => (field.kind === "secret" ? undefined : value))
    .config;
}

function secretsOf(contracts: Contracts, node: PipelineNode) {
  const secrets = fieldsOf(contracts, node).filter(({ field }) => field.kind === "secret");
  return new Map(secrets.map(({ secretPath, value }) => [secretPath, value]));
}
