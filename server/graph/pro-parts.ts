import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import { receiversOf } from "./receivers";
import { contractOf, fieldsOf, receiverContractOf, type PlacedField } from "./walk-fields";

/** Whether a change adds something that needs PRO. Without it a draft keeps what it has, and gains nothing. */
export function addsProPart(
  contracts: Contracts,
  before: PipelineDocument,
  after: PipelineDocument,
): boolean {
  const count = countProParts(contracts, after);
  return count > 0 && count > countProParts(contracts, before);
}

export function isProChoice({ field, value, applies }: PlacedField): boolean {
  return applies && field.kind === "choice" && (field.proChoices ?? []).some((choice) => choice === value);
}

function countProParts(contracts: Contracts, document: PipelineDocument): number {
  const receivers = receiversOf(document).filter(({ kind }) => receiverContractOf(contracts, kind)?.pro);
  const nodes = document.nodes.flatMap((node): unknown[] => {
    if (contractOf(contracts, node)?.pro) return [node];
    return fieldsOf(contracts, node).filter(isProChoice);
  });
  return receivers.length + nodes.length;
}
