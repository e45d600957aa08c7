import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import { Allowance } from "./flow/allowance";
import { entriesOf, startKeys, type Entry } from "./flow/entry-keys";
import { exportsOf } from "./flow/exports";
import { KeyScope } from "./flow/key-scope";
import { LoopTypes } from "./flow/loop-types";
import type { ProducedKey } from "./flow/produced-keys";
import { visit, type Descent, type NodeFlow, type Walk } from "./flow/visit";
import { treeOf, type Tree } from "./tree";

export interface Analysis {
  tree: Tree;
  /** Start's receivers. */
  entries: Entry[];
  /** By node id. */
  flows: ReadonlyMap<string, NodeFlow>;
  /** The keys that a node can read; with a field's path, those that this field can. */
  keysAt(nodeId: string, fieldPath?: string): KeyScope;
  /** The keys that the node itself produces, under any of its outputs. */
  producedBy(nodeId: string): ProducedKey[];
  /** The first node that produces this key, anywhere in the document. */
  producerOf(key: string): NodeFlow | undefined;
}

/** Works out the keys in scope at every node, and their types. It takes any document, however broken. */
export function analyse(document: PipelineDocument, contracts: Contracts): Analysis {
  const tree = treeOf(document);
  const entries = tree.start ? entriesOf(contracts, tree.start) : [];
  const walk: Walk = {
    contracts,
    tree,
    entries,
    loopTypes: new LoopTypes(),
    allowance: new Allowance(),
    flows: new Map(),
  };
  while (walk.loopTypes.nextPass()) walkDocument(walk, document);

  const { flows } = walk;
  const producers = new Map<string, NodeFlow>();
  for (const flow of flows.values()) {
    for (const { key } of flow.produced) if (!producers.has(key)) producers.set(key, flow);
  }
  return {
    tree,
    entries,
    flows,
    keysAt(nodeId, fieldPath = "") {
      const flow = flows.get(nodeId);
      return flow?.fieldScopes.get(fieldPath) ?? flow?.scope ?? KeyScope.empty;
    },
    producedBy: (nodeId) => flows.get(nodeId)?.produced ?? [],
    producerOf: (key) => producers.get(key),
  };
}

function walkDocument(walk: Walk, { nodes }: PipelineDocument): void {
  const { tree, flows, entries } = walk;
  const { start } = tree;
  flows.clear();
  walk.allowance = new Allowance();
  if (start) walkFrom(walk, { node: start, scope: KeyScope.empty, reachable: true });

  // Wherever a loose node ends up, it will see Start's keys.
  const given = start ? startKeys(start, flows.get(start.id)?.produced ?? [], entries) : new Map();
  const scope = KeyScope.empty.with(given);
  const roots = nodes.filter((node) => !tree.parentLink(node.id));
  for (const node of [...roots, ...nodes]) {
    if (!flows.has(node.id)) walkFrom(walk, { node, scope, reachable: false });
  }
}

/** It keeps a stack of its own: a chain may be 2,000 nodes deep. */
function walkFrom(walk: Walk, root: Descent): void {
  const stack = [visit(walk, root)];
  let exported = exportsOf();
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const step = top.next(exported);
    if (step.done) {
      exported = step.value;
      stack.pop();
    } else {
      stack.push(visit(walk, step.value));
    }
  }
}
