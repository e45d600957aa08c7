import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { shorten } from "@/server/expressions/wording";
import type { Contracts } from "./contract";
import type { PipelineNode } from "./document";
import { contractOf } from "./walk-fields";

/** A value as a message shows it. */
export function quote(value: Value): string {
  return shorten(stringifyJson(value));
}

/** How a message refers to a node: by its label, or else by its type's title and its id. */
export function nameOf(contracts: Contracts, node: PipelineNode): string {
  if (node.label) return `"${node.label}"`;
  const title = contractOf(contracts, node)?.title ?? "Node";
  return title.toLowerCase() === node.id ? title : `${title} "${node.id}"`;
}
