import { DEFAULT_OUTPUT, START_TYPE, type Link, type PipelineDocument, type PipelineNode } from "./document";

/** A document's links, indexed. It answers for any document, also one with cycles or several parents. */
export interface Tree {
  /** The first Start. */
  start: PipelineNode | undefined;
  node(id: string): PipelineNode | undefined;
  /** The first link that leads to the node. */
  parentLink(id: string): Link | undefined;
  /** In the document's order. */
  linksFrom(id: string): readonly Link[];
  /** The ids under one output, or under all, in the order in which they run. */
  children(id: string, output?: string): string[];
  /** The node and all below it, each after its parent. */
  subtree(id: string): string[];
}

export function outputOf(link: Link): string {
  return link.output ?? DEFAULT_OUTPUT;
}

export function treeOf(document: PipelineDocument): Tree {
  const nodes = new Map(document.nodes.map((node) => [node.id, node]));
  const incoming = new Map<string, Link>();
  const outgoing = new Map<string, Link[]>();
  for (const link of document.links) {
    if (!nodes.has(link.from) || !nodes.has(link.to)) continue;
    if (!incoming.has(link.to)) incoming.set(link.to, link);
    const siblings = outgoing.get(link.from);
    if (siblings) siblings.push(link);
    else outgoing.set(link.from, [link]);
  }

  const linksFrom = (id: string) => outgoing.get(id) ?? [];
  return {
    start: document.nodes.find((node) => node.type === START_TYPE),
    node: (id) => nodes.get(id),
    parentLink: (id) => incoming.get(id),
    linksFrom,
    children: (id, output) =>
      linksFrom(id)
        .filter((link) => output === undefined || outputOf(link) === output)
        .map((link) => link.to),
    subtree(id) {
      // A Set's iteration reaches the members that are added during it.
      const found = new Set([id]);
      for (const each of found) for (const link of linksFrom(each)) found.add(link.to);
      return [...found];
    },
  };
}

/** The nodes that a run can get to. */
export function reachableNodes(document: PipelineDocument): PipelineNode[] {
  const tree = treeOf(document);
  const reachable = new Set(tree.start ? tree.subtree(tree.start.id) : []);
  return document.nodes.filter((node) => reachable.has(node.id));
}

/** Why this link can't be added, in words for the person drawing it. To move a link, remove it first. */
export function linkFault(document: PipelineDocument, link: Link): string | undefined {
  const tree = treeOf(document);
  const target = tree.node(link.to);
  if (!target || !tree.node(link.from)) return "A link needs a node at each end.";
  if (link.from === link.to) return "A node can't lead to itself.";
  if (target.type === START_TYPE) return "Nothing can lead to Start: every run begins there.";
  if (tree.subtree(link.to).includes(link.from)) {
    return "That would make a cycle. To do something again, use a loop node.";
  }
  if (tree.parentLink(link.to)) {
    return "That node already has a parent. To go on after several branches, use the done output where they split.";
  }
  return undefined;
}
