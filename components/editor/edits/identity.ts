import { titleOf } from "@/components/canvas/pipeline-drawing";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";

const MAX_STEM = 190;

/**
 * Gives nodes an id and a title that the document doesn't have. Ids are random: secrets and recorded steps
 * are filed under them, so a new node must never take the id of a deleted one.
 */
export function namer(
  document: PipelineDocument,
  contracts: Contracts,
): (node: PipelineNode) => PipelineNode {
  const titles = new Set(document.nodes.map((node) => titleOf(contracts, node)));
  return (node) => {
    let label = titleOf(contracts, node);
    const stem = label.replace(/ \d+$/, "").slice(0, MAX_STEM);
    for (let number = 2; titles.has(label); number++) label = `${stem} ${number}`;
    titles.add(label);

    const random = crypto.getRandomValues(new BigUint64Array(1)).join("");
    const id = `${node.type.replace(/\W/g, "").slice(0, 40)}_${BigInt(random).toString(36).slice(-8)}`;
    return { ...node, id, label };
  };
}
