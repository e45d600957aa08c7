import type { ValueObject } from "@/server/expressions/value";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import { sameValue } from "@/server/graph/same-value";
import { contractOf } from "@/server/graph/walk-fields";
import { nodeTypes } from "@/server/nodes/registry";

/**
 * A node of an unknown type has no contract to say which fields are secret, yet it is saved and shown. So it
 * gets no new config: it keeps the one that it has in `known`, a document that we stored.
 */
export function dropUnknownConfigs(
  contracts: Contracts,
  document: PipelineDocument,
  known: PipelineDocument | undefined,
) {
  const stored = new Map(known?.nodes.map((node) => [node.id, node]));
  const problems: Problem[] = [];

  function clean(node: PipelineNode): PipelineNode {
    const { config: sent, ...bare } = node;
    if (!sent || contractOf(contracts, node)) return node;
    const before = stored.get(node.id);
    const storedConfig = before?.type === node.type ? before.config : undefined;
    if (sameValue(sent, storedConfig)) return node;

    const config = plainFieldsOf(node) ?? storedConfig;
    if (!sameValue(sent, config ?? {})) problems.push(leftOut(node));
    return config ? { ...bare, config } : bare;
  }

  return { document: { ...document, nodes: document.nodes.map(clean) }, problems };
}

/** A type of the other edition has a contract after all, though not one that can run here. */
function plainFieldsOf({ type, config = {} }: PipelineNode): ValueObject | undefined {
  const fields = nodeTypes.find(({ contract }) => contract.type === type)?.contract.fields;
  if (!fields) return undefined;
  const isPlain = (name: string) => Object.hasOwn(fields, name) && fields[name]?.kind !== "secret";
  return Object.fromEntries(Object.entries(config).filter(([name]) => isPlain(name)));
}

function leftOut(node: PipelineNode): Problem {
  return {
    severity: "warning",
    code: "unknown_type",
    node: node.id,
    message: "Its type is unknown here, so its settings weren't saved: any of them could be a secret.",
    fix: "Send them again with a type that this installation has.",
  };
}
