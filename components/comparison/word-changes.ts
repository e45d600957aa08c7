import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import type { Contracts, Field } from "@/server/graph/contract";
import type { FieldChange } from "@/server/graph/diff";
import type { PipelineNode } from "@/server/graph/document";
import { TEXT_SUFFIX } from "@/server/graph/prompts";
import { findReference, type References } from "@/server/graph/references";
import { fieldsOf, type PlacedField } from "@/server/graph/walk-fields";

/** A change in the inspector's words. A side is absent where the field wasn't set. */
export interface WordedChange {
  label: string;
  before?: string;
  after?: string;
}

export interface Vocabulary {
  contracts: Contracts;
  references: References;
}

const ownLabels: Record<string, string> = { type: "Type", label: "Name", sample: "Pinned sample" };

export function wordChange(vocabulary: Vocabulary, node: PipelineNode, change: FieldChange): WordedChange {
  const [root = "", ...steps] = change.field.split(".");
  const path = steps.join(".");
  const fields = root === "config" ? fieldsOf(vocabulary.contracts, node) : [];
  const prompt = fields.find(
    (placed) => placed.field.kind === "reference" && path === placed.path + TEXT_SUFFIX,
  );
  if (prompt) return { label: `${prompt.field.label} › Text`, ...changedLines(change) };

  const trail = fields.filter((placed) => path === placed.path || path.startsWith(`${placed.path}.`));
  const last = trail.at(-1);

  const rest = last ? steps.slice(last.path.split(".").length) : steps;
  const labels = [ownLabels[root] ?? [], ...trail.map(labelsOf), restLabel(last?.field, rest)].flat();
  const word = (value: Value | undefined) => {
    const shown = value === undefined && rest.length === 0 ? last?.field.default : value;
    return shown === undefined ? undefined : wordValue(vocabulary, last?.field, shown);
  };
  return { label: labels.join(" › "), before: word(change.before), after: word(change.after) };
}

/** Of a long text, only the lines from the first that changed to the last. */
function changedLines({ before, after }: FieldChange): Omit<WordedChange, "label"> {
  const [olds = [], news = []] = [before, after].map((text) =>
    typeof text === "string" ? text.split("\n") : [],
  );
  const shorter = Math.min(olds.length, news.length);
  let head = 0;
  while (head < shorter && olds[head] === news[head]) head++;
  let tail = 0;
  while (head + tail < shorter && olds.at(-1 - tail) === news.at(-1 - tail)) tail++;

  const shown = (lines: string[]) =>
    [head > 0 ? "…" : [], lines.slice(head, lines.length - tail), tail > 0 ? "…" : []].flat().join("\n") ||
    undefined;
  return { before: shown(olds), after: shown(news) };
}

/** Every field that a node sets, for one that was added or removed whole. */
export function wordNode(
  vocabulary: Vocabulary,
  node: PipelineNode,
  side: "before" | "after",
): WordedChange[] {
  return fieldsOf(vocabulary.contracts, node)
    .filter(
      ({ field, value, applies }) =>
        applies && value !== undefined && field.kind !== "list" && field.kind !== "receivers",
    )
    .map(({ path, value }) => wordChange(vocabulary, node, { field: `config.${path}`, [side]: value }))
    .map((worded) => ({ label: worded.label, [side]: worded[side] }));
}

/** A field inside an item is preceded by the item's name. */
function labelsOf({ field, group }: PlacedField): string[] {
  const item = group.receiver?.contract.title ?? group.secretPrefix.split("/").at(-2);
  return item ? [item, field.label] : [field.label];
}

/** The part of a path that lies inside a field's value. */
function restLabel(field: Field | undefined, rest: string[]): string[] {
  if (rest.length === 0) return [];
  if (field?.kind !== "list" && field?.kind !== "receivers") return [rest.join(".")];
  const [index, ...inside] = rest;
  return [`${field.kind === "list" ? field.itemLabel : "Receiver"} ${Number(index) + 1}`, ...inside];
}

function wordValue(vocabulary: Vocabulary, field: Field | undefined, value: Value): string {
  if (field?.kind === "secret") return "•••••• saved";
  if (field?.kind === "reference" && Array.isArray(value))
    return value.map((id) => wordValue(vocabulary, field, id)).join(", ");
  if (field?.kind === "boolean") return value ? "On" : "Off";
  if (typeof value !== "string") return stringifyJson(value, 2);

  if (field?.kind === "choice") return field.labels?.[value] ?? value;
  if (field?.kind === "reference")
    return findReference(vocabulary.references, field.to, value)?.name ?? `A deleted ${field.to}`;
  // Quotes tell the text "1" from the number 1, and show an empty text at all.
  return /^(|true|false|null|-?[\d.]+)$/.test(value) ? stringifyJson(value) : value;
}
