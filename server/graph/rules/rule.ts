import type { Contracts } from "../contract";
import type { Allowance } from "../flow/allowance";
import type { NodeFlow } from "../flow/visit";
import type { Analysis } from "../key-flow";
import type { Problem } from "../problem";
import type { References } from "../references";
import { nameOf } from "../wording";

export interface Context {
  contracts: Contracts;
  references: References;
  analysis: Analysis;
  allowance: Allowance;
}

/** Finds one node's problems. The validator ties them to it, and only warns of those on an unreachable one. */
export type Rule = (flow: NodeFlow, context: Context) => Problem[];

export function nameById({ contracts, analysis }: Context, id: string): string {
  const node = analysis.tree.node(id);
  return node ? nameOf(contracts, node) : `"${id}"`;
}
