import { linkId, outputsOfNode } from "@/components/canvas/pipeline-drawing";
import type { Contracts } from "@/server/graph/contract";
import { DEFAULT_OUTPUT, type Link, type PipelineDocument, type PipelineNode } from "@/server/graph/document";
import { linkFault, outputOf, treeOf } from "@/server/graph/tree";

export function linkOf(from: string, output: string, to: string): Link {
  return output === DEFAULT_OUTPUT ? { from, to } : { from, output, to };
}

/** The output at which the run goes on after the node, once and whatever happened inside it. */
export function mainOutput(contracts: Contracts, node: PipelineNode): string {
  const outputs = outputsOfNode(contracts, node);
  const main = outputs.find(({ name, kind }) => name === DEFAULT_OUTPUT || kind === "done") ?? outputs[0];
  return main?.name ?? DEFAULT_OUTPUT;
}

/** Where a person most likely wants the next node: a required output with no child, or else the main one. */
export function suggestedOutput(
  document: PipelineDocument,
  contracts: Contracts,
  node: PipelineNode,
): string {
  const tree = treeOf(document);
  const outputs = outputsOfNode(contracts, node);
  const wanted = outputs.find(({ name, required }) => required && tree.children(node.id, name).length === 0);
  return wanted?.name ?? mainOutput(contracts, node);
}

/** The last node of the line that runs from Start through each node's main output. */
export function endOfMainLine(document: PipelineDocument, contracts: Contracts): PipelineNode | undefined {
  const tree = treeOf(document);
  const line = new Set(tree.start && [tree.start]);
  for (const node of line) {
    const next = tree.node(tree.children(node.id, mainOutput(contracts, node)).at(-1) ?? "");
    if (next) line.add(next);
  }
  return [...line].at(-1);
}

/** A link that would break the tree changes nothing; `linkFault` says why. */
export function connect(document: PipelineDocument, link: Link): PipelineDocument {
  if (linkFault(document, link)) return document;
  return { ...document, links: [...document.links, linkOf(link.from, outputOf(link), link.to)] };
}

export function disconnect(document: PipelineDocument, link: Link): PipelineDocument {
  return { ...document, links: document.links.filter((other) => linkId(other) !== linkId(link)) };
}

/** Swaps a node with the sibling that runs before it (-1) or after it (1), if there is one. */
export function reorder(document: PipelineDocument, id: string, step: -1 | 1): PipelineDocument {
  const tree = treeOf(document);
  const link = tree.parentLink(id);
  if (!link) return document;
  const siblings = tree.linksFrom(link.from).filter((other) => outputOf(other) === outputOf(link));
  const neighbour = siblings[siblings.indexOf(link) + step];
  if (!neighbour) return document;

  const { links } = document;
  return {
    ...document,
    links: links.with(links.indexOf(link), neighbour).with(links.indexOf(neighbour), link),
  };
}
