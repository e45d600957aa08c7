import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import { blocking, type Problem } from "./problem";
import type { References } from "./references";
import { structureProblems } from "./rules/structure";
import { treeOf } from "./tree";
import { contractOf } from "./walk-fields";
import { nameOf } from "./wording";
import { needsSetup } from "./write-check";

/** Every problem of a document whose saved secrets read as `{"saved": true}`. */
export function validate(
  document: PipelineDocument,
  contracts: Contracts,
  _references: References,
): Problem[] {
  const unset = document.nodes.flatMap((node) => {
    const contract = contractOf(contracts, node);
    if (!contract || !needsSetup(contract, node)) return [];
    const message = `${nameOf(contracts, node)} needs setup.`;
    return blocking("unconfigured", { node: node.id, message, fix: "Open it, and fill in its fields." });
  });
  return [...structureProblems(document, contracts, treeOf(document)), ...unset];
}
