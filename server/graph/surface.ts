import { ANY } from "@/server/expressions/types";
import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import type { Surface } from "./references";
import { fieldsOf } from "./walk-fields";

export function surfaceOf(document: PipelineDocument, contracts: Contracts): Surface {
  const surface: Surface = { receivers: [], calls: [] };
  for (const { field, value, group } of document.nodes.flatMap((node) => fieldsOf(contracts, node))) {
    if (field.kind === "shape" && group.receiver) {
      surface.receivers.push({ kind: group.receiver.contract.kind, shape: value });
    }
    if (field.kind === "reference" && field.calls && typeof value === "string") {
      surface.calls.push({ pipeline: value, receiver: field.calls.receiver, payload: ANY });
    }
  }
  return surface;
}
