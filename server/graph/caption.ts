import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import { shorten } from "@/server/expressions/wording";
import { formatSeconds } from "./amounts";
import type { Contracts } from "./contract";
import type { PipelineNode } from "./document";
import { findReference, type References } from "./references";
import { contractOf, itemGroups, place, rootGroup, valueOf, type PlacedField } from "./walk-fields";
import { needsSetup } from "./write-check";

/** The one line that a node shows on the canvas. It never holds a secret. */
export function captionOf(contracts: Contracts, node: PipelineNode, references?: References): string {
  const contract = contractOf(contracts, node);
  if (!contract) return `Unknown type "${node.type}"`;
  if (needsSetup(contract, node)) return "Needs setup";

  const group = rootGroup(contract, node);
  const caption = contract.caption?.replace(/\{(\w+)\}/g, (_, name: string) => {
    const field = contract.fields[name];
    return field ? describe(contracts, place(group, name, field), references) : "";
  });
  return shorten(caption?.replace(/\s+/g, " ").trim() || contract.summary);
}

/** The items of a node's lists that come in kinds, such as an agent's tools, each named by what it leads to. */
export function partsOf(contracts: Contracts, node: PipelineNode, references?: References) {
  const contract = contractOf(contracts, node);
  if (!contract) return [];
  return Object.entries(contract.fields).flatMap(([name, field]) => {
    if (field.kind !== "list" || !field.kinds) return [];
    return itemGroups(contracts, place(rootGroup(contract, node), name, field)).map((item) => {
      const kind = field.kinds?.find((each) => each.kind === item.values.kind);
      const target = Object.entries(field.item)
        .filter(([, own]) => (own.kind === "reference" && own.required) || (own.kind === "text" && own.port))
        .map(([ownName, own]) => describe(contracts, place(item, ownName, own), references))
        .find(Boolean);
      const given = item.values.name === kind?.kind ? kind?.title : item.values.name;
      return { icon: kind?.icon ?? "", label: target ?? asText(given ?? "") };
    });
  });
}

function describe(contracts: Contracts, placed: PlacedField, references: References | undefined): string {
  const { field } = placed;
  const value = valueOf(placed);
  if (value === undefined || !placed.applies) return "";

  switch (field.kind) {
    case "secret":
      return "";
    case "number":
      if (field.unit === "seconds" && typeof value === "number") return formatSeconds(value);
      return `${asText(value)} ${field.unit ?? ""}`;
    case "receivers":
      return itemGroups(contracts, placed)
        .map((group) => group.receiver?.contract.title)
        .join(", ");
    case "list": {
      const items = itemGroups(contracts, placed);
      const { identity } = field;
      if (identity === undefined) return `${field.label}: ${items.length}`;
      return items.map((item) => asText(item.values[identity] ?? "")).join(", ");
    }
    case "reference": {
      const name = (id: Value) => references && findReference(references, field.to, asText(id))?.name;
      return [value]
        .flat()
        .map((id) => name(id) ?? `(${field.to} missing)`)
        .join(", ");
    }
    case "strings":
      return [value].flat().map(asText).join(", ");
    case "template":
      return isObject(value) ? `{ ${Object.keys(value).join(", ")} }` : asText(value);
    default:
      return asText(value);
  }
}

function asText(value: Value): string {
  return typeof value === "string" ? value : stringifyJson(value);
}
