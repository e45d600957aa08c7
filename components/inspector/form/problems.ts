import type { Contracts } from "@/server/graph/contract";
import type { PipelineNode } from "@/server/graph/document";
import type { Analysis } from "@/server/graph/key-flow";
import { destinationOf } from "@/server/graph/origin";
import type { Problem } from "@/server/graph/problem";
import { fieldsOf, siblingOf } from "@/server/graph/walk-fields";
import { checkConfig, checkWrite } from "@/server/graph/write-check";

/** Whether a save would take this change. A drifted config can't be changed until it fits, but its secrets can. */
export function isWritable(contracts: Contracts, saved: PipelineNode, edited: PipelineNode): boolean {
  const refusals = checkWrite(contracts, { nodes: [saved], links: [] }, { nodes: [edited], links: [] });
  return refusals.length === 0 && unboundSecrets(contracts, edited).length === 0;
}

function unboundSecrets(contracts: Contracts, node: PipelineNode): Problem[] {
  return fieldsOf(contracts, node).flatMap((placed): Problem[] => {
    const { field, value } = placed;
    if (field.kind !== "secret" || !field.boundTo) return [];
    if (typeof value !== "string" || destinationOf(placed)) return [];
    const message = `The new ${field.label.toLowerCase()} needs a fixed destination.`;
    const fix = "Fill this in, with no expression in its host.";
    const path = siblingOf(placed, field.boundTo)?.path;
    return [{ severity: "error", code: "invalid_config", node: node.id, field: path, message, fix }];
  });
}

/**
 * The problems to show in a form. The validator's are about the saved node, and their paths may not fit a form
 * that has moved on, so until it is saved only its refusals show.
 */
export function formProblems(
  contracts: Contracts,
  saved: PipelineNode,
  shown: PipelineNode,
  validated: Problem[],
  { flows }: Analysis,
): Problem[] {
  const refusals = [...checkConfig(contracts, shown), ...unboundSecrets(contracts, shown)];
  if (shown !== saved) return refusals;

  // Drift is told field by field, by the refusals. A node with no config yet is told by its empty form.
  const told = ({ code }: Problem) => code === "contract_drift" || (code === "unconfigured" && !saved.config);
  // The validator doesn't see the keys that are named in another node's unsaved form.
  const readings = flows.get(saved.id)?.readings;
  const mended = ({ code, field = "" }: Problem) =>
    code === "unknown_key" && readings?.get(field)?.faults.length === 0;
  const own = validated.filter((problem) => problem.node === saved.id && !told(problem) && !mended(problem));
  return [...refusals.map((problem): Problem => ({ ...problem, severity: "warning" })), ...own];
}
