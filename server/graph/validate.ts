import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import { Allowance } from "./flow/allowance";
import { analyse } from "./key-flow";
import { isBlocking, type Problem } from "./problem";
import type { References } from "./references";
import { credentialProblems } from "./rules/credentials";
import { keyProblems } from "./rules/keys";
import { linkProblems } from "./rules/links";
import { ignoredProblems, unheardProblems } from "./rules/no-effect";
import { parameterProblems } from "./rules/parameters";
import { pastedProblems } from "./rules/pasted";
import { portalProblems } from "./rules/portals";
import { referenceProblems } from "./rules/references";
import type { Rule } from "./rules/rule";
import { setupProblems } from "./rules/setup";
import { strictShapeProblems } from "./rules/strict-shape";
import { structureProblems } from "./rules/structure";

const rules: Rule[] = [
  setupProblems,
  parameterProblems,
  referenceProblems,
  credentialProblems,
  portalProblems,
  keyProblems,
  linkProblems,
  ignoredProblems,
  unheardProblems,
  pastedProblems,
  strictShapeProblems,
];

/**
 * Every problem of a document whose saved secrets read as `{"saved": true}`. Those that block publishing
 * come first, and each kind is in the order of the tree.
 */
export function validate(
  document: PipelineDocument,
  contracts: Contracts,
  references: References,
): Problem[] {
  const analysis = analyse(document, contracts);
  const context = { contracts, references, analysis, allowance: new Allowance() };
  const problems = structureProblems(document, contracts, analysis.tree);

  for (const flow of analysis.flows.values()) {
    for (const rule of rules) {
      for (const problem of rule(flow, context)) {
        problems.push({
          ...problem,
          node: flow.node.id,
          severity: flow.reachable ? problem.severity : "warning",
        });
      }
    }
  }
  return [...problems.filter(isBlocking), ...problems.filter((problem) => !isBlocking(problem))];
}
