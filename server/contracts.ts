import { settings } from "@/server/foundations/settings";
import type { Contracts, Field, Fields } from "./graph/contract";
import { nodeTypes } from "./nodes/registry";
import { receiverTypes } from "./receivers/registry";

const cloud: Contracts = {
  nodes: nodeTypes.map((type) => type.contract),
  receivers: receiverTypes.map((type) => type.contract),
};

const open: Contracts = { nodes: withoutPro(cloud.nodes), receivers: withoutPro(cloud.receivers) };

/** The contracts that this edition has. */
export function contracts(): Contracts {
  return settings().edition === "cloud" ? cloud : open;
}

function withoutPro<Contract extends { pro?: boolean; fields: Fields }>(all: Contract[]): Contract[] {
  return all
    .filter(({ pro }) => !pro)
    .map((contract) => ({ ...contract, fields: openFields(contract.fields) }));
}

/** Leaves out the PRO choices, and the fields that apply only with them. */
function openFields(fields: Fields): Fields {
  const isPro = (name: string, value: string | boolean) => {
    const field = fields[name];
    return field?.kind === "choice" && field.proChoices?.some((choice) => choice === value);
  };
  const entries = Object.entries(fields).flatMap(([name, field]): [string, Field][] => {
    const { when } = field;
    if (when?.is.every((value) => isPro(when.field, value))) return [];
    if (field.kind === "list") return [[name, { ...field, item: openFields(field.item) }]];
    if (field.kind !== "choice") return [[name, field]];
    return [[name, { ...field, choices: field.choices.filter((choice) => !isPro(name, choice)) }]];
  });
  return Object.fromEntries(entries);
}
