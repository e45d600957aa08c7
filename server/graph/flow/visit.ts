import type { Contracts, NodeContract, OutputSpec } from "../contract";
import { START_TYPE, type PipelineNode } from "../document";
import { outputsOf } from "../outputs";
import { outputOf, type Tree } from "../tree";
import { contractOf, fieldsOf, rootGroup, type PlacedField } from "../walk-fields";
import type { Allowance } from "./allowance";
import { bind, startKeys, type Entry } from "./entry-keys";
import { exportsOf, inSequence, oneOf, scopeAfter, sharedKeys, type Exports } from "./exports";
import { KeyScope, type Bindings } from "./key-scope";
import type { LoopTypes } from "./loop-types";
import { split, unhandledValues, type Unhandled } from "./narrow";
import { producedKeys, type ProducedKey } from "./produced-keys";
import { readAfter, readField, type Reading } from "./read-field";

/** What the key flow has found out about one node. */
export interface NodeFlow {
  node: PipelineNode;
  /** Absent for an unknown type. */
  contract?: NodeContract;
  /** A run can get to it from Start. */
  reachable: boolean;
  fields: PlacedField[];
  outputs: OutputSpec[];
  /** The keys that it starts with. */
  scope: KeyScope;
  /** By path, for the fields that see other keys than those. */
  fieldScopes: Map<string, KeyScope>;
  readings: Map<string, Reading>;
  produced: ProducedKey[];
  /** The keys that several of its branches produce. */
  conflicts: { key: string; producers: [earlier: string, later: string] }[];
  unhandled?: Unhandled;
}

/** One pass over a document. */
export interface Walk {
  contracts: Contracts;
  tree: Tree;
  /** Those of the pipeline's Start. */
  entries: Entry[];
  loopTypes: LoopTypes;
  allowance: Allowance;
  flows: Map<string, NodeFlow>;
}

export interface Descent {
  node: PipelineNode;
  scope: KeyScope;
  reachable: boolean;
}

/** It yields each child that it needs walked, and is given that child's exports. */
export type Visit<Result = Exports> = Generator<Descent, Result, Exports>;

export function* visit(walk: Walk, descent: Descent): Visit {
  const flow = openFlow(walk, descent);
  const exits = flow.outputs.filter((output) => output.kind === "exit");
  const exitScopes = readGuards(walk, flow, exits);
  readFields(walk, flow);
  flow.produced = produce(walk, flow);

  for (const output of flow.outputs) if (output.kind === "body") yield* visitBody(walk, flow, output);

  let taken: Exports | undefined;
  for (const exit of exits) {
    const { scope, possible } = exitScopes?.get(exit) ?? { scope: flow.scope, possible: true };
    const children = walk.tree.children(flow.node.id, exit.name);
    // Taking it would fail the run, so nothing that runs later has to allow for it.
    if (exit.catches && children.length === 0) continue;
    const own = keysUnder(walk, flow, exit);
    const below = yield* visitAll(walk, flow, children, scope.with(own));
    const exported = inSequence(exportsOf(own), below);
    if (possible) taken = taken ? oneOf(taken, exported) : exported;
  }

  const done = flow.outputs.find((output) => output.kind === "done");
  let exported = taken ?? exportsOf();
  if (done) exported = inSequence(exportsOf(keysUnder(walk, flow, done)), exported);
  for (const output of flow.outputs) {
    if (output.kind === "branches") exported = inSequence(exported, yield* visitBranches(walk, flow, output));
  }

  const last = done ? walk.tree.children(flow.node.id, done.name) : [];
  if (last.length === 0) return exported;
  return inSequence(exported, yield* visitAll(walk, flow, last, scopeAfter(flow.scope, exported)));
}

function openFlow({ contracts, tree, flows }: Walk, { node, scope, reachable }: Descent): NodeFlow {
  const contract = contractOf(contracts, node);
  const linked = () => [...new Set(tree.linksFrom(node.id).map(outputOf))];
  const flow: NodeFlow = {
    node,
    contract,
    reachable,
    scope,
    fields: fieldsOf(contracts, node),
    outputs: contract ? outputsOf(contract, node.config) : linked().map((name) => ({ name, kind: "exit" })),
    fieldScopes: new Map(),
    readings: new Map(),
    produced: [],
    conflicts: [],
  };
  flows.set(node.id, flow);
  return flow;
}

function read(walk: Walk, flow: NodeFlow, placed: PlacedField, scope: KeyScope): Reading | undefined {
  if (scope !== flow.scope) flow.fieldScopes.set(placed.path, scope);
  const reading = readField(placed, scope, walk.allowance);
  if (reading) flow.readings.set(placed.path, reading);
  return reading;
}

function readFields(walk: Walk, flow: NodeFlow): void {
  for (const placed of flow.fields) {
    if (flow.readings.has(placed.path) || readAfter(placed.field) !== undefined) continue;
    // A receiver reads its fields before there is a run, so it sees only what it gives itself.
    const entry = placed.group.receiver && walk.entries.find(({ prefix }) => placed.path.startsWith(prefix));
    read(walk, flow, placed, entry ? KeyScope.empty.with(entry.bindings) : flow.scope);
  }
}

/** Reads each guard knowing that the earlier ones didn't hold, and gives the scope under each exit. */
function readGuards(walk: Walk, flow: NodeFlow, exits: OutputSpec[]) {
  if (exits.every((exit) => exit.guard === undefined)) return undefined;
  const conditions = new Map(flow.fields.map((placed) => [guardId(placed), placed]));
  const scopes = new Map<OutputSpec, { scope: KeyScope; possible: boolean }>();
  const guards: Reading[] = [];
  let rest = { scope: flow.scope, possible: true };

  for (const exit of exits) {
    const placed = conditions.get(exit.each ? `${exit.each} ${exit.name} ${exit.guard}` : exit.guard);
    const guard = placed && read(walk, flow, placed, rest.scope);
    if (!guard) continue;
    const { ifTrue, ifFalse, alwaysHolds } = split(rest.scope, guard, walk.entries);
    scopes.set(exit, { scope: ifTrue, possible: true });
    rest = { scope: ifFalse, possible: rest.possible && !alwaysHolds };
    if (exit.each) guards.push(guard);
  }

  const fallback = exits.find((exit) => exit.fallback);
  if (fallback) scopes.set(fallback, rest);
  if (fallback && walk.tree.children(flow.node.id, fallback.name).length === 0) {
    flow.unhandled = unhandledValues(flow.scope, guards);
  }
  return scopes;
}

/** How an exit finds its guard: by the field's name, and in a list by the list's and the item's too. */
function guardId({ name, path, group }: PlacedField): string | undefined {
  if (group.prefix === "") return name;
  const item = typeof group.values.name === "string" ? group.values.name : "";
  return `${path.slice(0, path.indexOf("."))} ${item} ${name}`;
}

function produce({ contracts }: Walk, { node, contract, readings }: NodeFlow): ProducedKey[] {
  if (!contract) return [];
  return producedKeys(
    contracts,
    contract.produces,
    rootGroup(contract, node),
    (path) => readings.get(path)?.type,
  );
}

function keysUnder(walk: Walk, { node, produced }: NodeFlow, output: OutputSpec): Bindings {
  const keys = produced.filter(({ spec }) => spec.outputs?.includes(output.name) ?? !output.catches);
  return node.type === START_TYPE ? startKeys(node, keys, walk.entries) : bind(node, keys);
}

/** The children of one output run in order, and don't see each other's keys. */
function* visitAll(walk: Walk, flow: NodeFlow, children: string[], scope: KeyScope): Visit {
  let exported: Exports | undefined;
  for (const id of children) {
    const node = walk.tree.node(id);
    if (!node || walk.flows.has(id)) continue;
    const next = yield { node, scope, reachable: flow.reachable };
    exported = exported ? inSequence(exported, next) : next;
  }
  return exported ?? exportsOf();
}

function* visitBody(walk: Walk, flow: NodeFlow, body: OutputSpec): Visit<void> {
  const { id } = flow.node;
  const assumed = walk.loopTypes.assume(id, keysUnder(walk, flow, body));
  const scope = flow.scope.with(assumed);
  const exported = yield* visitAll(walk, flow, walk.tree.children(id, body.name), scope);

  const after = scopeAfter(scope, exported);
  for (const placed of flow.fields)
    if (readAfter(placed.field) === body.name) read(walk, flow, placed, after);
  flow.produced = produce(walk, flow);
  walk.loopTypes.confirm(id, assumed, keysUnder(walk, flow, body));
}

function* visitBranches(walk: Walk, flow: NodeFlow, output: OutputSpec): Visit {
  const scope = flow.scope.with(keysUnder(walk, flow, output));
  let all = exportsOf();
  for (const id of walk.tree.children(flow.node.id, output.name)) {
    const branch = yield* visitAll(walk, flow, [id], scope);
    for (const key of sharedKeys(all, branch)) {
      const [earlier, later] = [all.bindings.get(key), branch.bindings.get(key)];
      const [first, second] = [earlier?.producers[0], later?.producers[0]];
      if (!later || first === undefined || second === undefined) continue;
      // Where neither can be renamed, as with two approvals, it is a problem only for a node that reads it.
      const unavoidable = isFixed(walk, key, first) && isFixed(walk, key, second);
      if (unavoidable) branch.bindings.set(key, { ...later, contestedAt: flow.node.id });
      else flow.conflicts.push({ key, producers: [first, second] });
    }
    all = inSequence(all, branch);
  }
  return all;
}

function isFixed({ flows }: Walk, key: string, producer: string): boolean {
  return flows.get(producer)?.produced.some((each) => each.key === key && !each.field) ?? false;
}
