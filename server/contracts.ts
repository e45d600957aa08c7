import type { Contracts } from "./graph/contract";
import { nodeTypes } from "./nodes/registry";
import { receiverTypes } from "./receivers/registry";
import { settings } from "./settings";

/** The contracts that this edition has. */
export function contracts(): Contracts {
  const included = (contract: { pro?: boolean }) => !contract.pro || settings().edition === "cloud";
  return {
    nodes: nodeTypes.map((type) => type.contract).filter(included),
    receivers: receiverTypes.map((type) => type.contract).filter(included),
  };
}
