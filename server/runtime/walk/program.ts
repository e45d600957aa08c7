import { and, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { db, type Executor, type Transaction } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import type { Scope, ValueObject } from "@/server/expressions/value";
import { notFound } from "@/server/foundations/refusal";
import type { OutputSpec } from "@/server/graph/contract";
import {
  DEFAULT_OUTPUT,
  START_TYPE,
  type PipelineDocument,
  type PipelineNode,
} from "@/server/graph/document";
import { outputsOf } from "@/server/graph/outputs";
import type { NodeType } from "@/server/nodes/define";
import { StepFailure } from "@/server/nodes/failure";
import { nodeTypes } from "@/server/nodes/registry";
import { compileConfig, type Rescue } from "./config";

/** A version, ready to be walked. */
export interface Program {
  start: Instruction;
  frozen: ValueObject;
  size: number;
  /** `total` for the key `exchange.total`. */
  nameInExchange(key: string): string;
}

export interface Instruction {
  node: PipelineNode;
  /** How messages name it. */
  name: string;
  run: NodeType["run"];
  config(scope: Scope, rescue?: Rescue): Record<string, unknown>;
  /** By output, in the order of their links. */
  children: Map<string, Instruction[]>;
  branches?: Instruction[];
  done?: Instruction[];
  /** The output that takes a failure, if it has a child. */
  catches?: string;
  /** More than one child may follow it. */
  forks: boolean;
}

const typesByName = new Map(nodeTypes.map((type) => [type.contract.type, type]));

/** Takes a document that has passed validation, so it is one tree under one Start. */
export function compileProgram(document: PipelineDocument, frozen: ValueObject = {}): Program {
  const instructions = new Map(document.nodes.map((node) => [node.id, compileNode(node)]));
  for (const link of document.links) {
    const parent = instructions.get(link.from);
    const child = instructions.get(link.to);
    if (!parent || !child) continue;
    const output = link.output ?? DEFAULT_OUTPUT;
    const siblings = parent.children.get(output);
    if (siblings) siblings.push(child);
    else parent.children.set(output, [child]);
  }

  for (const instruction of instructions.values()) findSpecialOutputs(instruction);
  const start = [...instructions.values()].find(({ node }) => node.type === START_TYPE);
  if (!start) throw new Error("A version has no Start.");
  return { start, frozen, size: instructions.size, nameInExchange: exchangeNames() };
}

/** A newly cut text is slow as a property's name, so each is cut once. */
function exchangeNames(): Program["nameInExchange"] {
  const names = new Map<string, string>();
  return (key) => {
    let name = names.get(key);
    if (name === undefined) names.set(key, (name = key.slice("exchange.".length)));
    return name;
  };
}

function compileNode(node: PipelineNode): Instruction {
  const type = typesByName.get(node.type);
  return {
    node,
    name: `"${node.label ?? node.id}"`,
    run: type?.run ?? (() => unknownType(node)),
    config: compileConfig(type?.contract.fields ?? {}, node.config),
    children: new Map(),
    forks: false,
  };
}

function unknownType(node: PipelineNode): never {
  throw new StepFailure(
    "unknown_type",
    `This edition has no node type "${node.type}". Remove the node, and publish.`,
  );
}

function findSpecialOutputs(instruction: Instruction): void {
  const { node, children } = instruction;
  const contract = typesByName.get(node.type)?.contract;
  const connected = (contract ? outputsOf(contract, node.config) : []).filter(({ name }) =>
    children.has(name),
  );
  const childrenOf = (output: OutputSpec | undefined) => output && children.get(output.name);

  instruction.branches = childrenOf(connected.find(({ kind }) => kind === "branches"));
  instruction.done = childrenOf(connected.find(({ kind }) => kind === "done"));
  instruction.catches = connected.find(({ catches }) => catches)?.name;
  instruction.forks =
    Boolean(instruction.branches ?? instruction.done) ||
    [...children.values()].some(({ length }) => length > 1);
}

/** A version never changes, so nothing here goes stale. The bound is on nodes in all. */
const programs = new LRUCache<string, Program>({
  maxSize: 100_000,
  sizeCalculation: ({ size }) => size + 10,
});
const loading = new Map<string, Promise<Program>>();

interface VersionRef {
  cabinetId: string;
  versionId: string;
}

/** Inside a transaction, pass it: waiting there for a second connection could starve the pool. */
export function loadProgram(version: VersionRef, tx?: Transaction): Program | Promise<Program> {
  const { versionId } = version;
  const known = programs.get(versionId) ?? (tx ? readProgram(tx, version) : loading.get(versionId));
  if (known) return known;

  const read = readProgram(db(), version).finally(() => loading.delete(versionId));
  loading.set(versionId, read);
  return read;
}

async function readProgram(executor: Executor, { cabinetId, versionId }: VersionRef): Promise<Program> {
  const [version] = await executor
    .select({ document: versions.document, frozen: versions.frozen })
    .from(versions)
    .where(and(eq(versions.cabinetId, cabinetId), eq(versions.id, versionId)));
  if (!version) throw notFound("version");
  const program = compileProgram(version.document, version.frozen);
  programs.set(versionId, program);
  return program;
}
