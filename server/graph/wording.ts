import { closest, distance } from "fastest-levenshtein";
import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import type { Contracts } from "./contract";
import type { PipelineNode } from "./document";
import { contractOf } from "./walk-fields";

export function shorten(text: string, length: number): string {
  const letters = [...text.slice(0, 2 * length + 1)];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}

/** A value as a message shows it. */
export function quote(value: Value): string {
  return shorten(stringifyJson(value), 80);
}

/** What sort of value it is, without showing it: it might be a secret. */
export function sortOf(value: Value): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "an object";
  if (typeof value === "string") return "text";
  return typeof value === "boolean" ? "true or false" : "a number";
}

/** The name that was probably meant, if one is close enough. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0 || name.length > 100) return undefined;
  const best = closest(name.toLowerCase(), known);
  return distance(name.toLowerCase(), best) <= Math.max(2, name.length / 3) ? best : undefined;
}

/** How a message refers to a node: by its label, or else by its type's title and its id. */
export function nameOf(contracts: Contracts, node: PipelineNode): string {
  if (node.label) return `"${node.label}"`;
  const title = contractOf(contracts, node)?.title ?? "Node";
  return title.toLowerCase() === node.id ? title : `${title} "${node.id}"`;
}
