import { isObject, ownField, type ValueObject } from "@/server/expressions/value";
import type { Contracts } from "./contract";
import type { PipelineDocument, PipelineNode } from "./document";
import { fieldsOf, mapFields, type PlacedField } from "./walk-fields";

/** The references whose texts are frozen into a version. */
const promptKinds = ["role", "mission"] as const;
export type PromptKind = (typeof promptKinds)[number];

export const MAX_PROMPT_LENGTH = 100_000;

export interface Prompt {
  id: string;
  name: string;
  text: string;
}

export function freeze(prompts: Prompt[]): ValueObject {
  return Object.fromEntries(prompts.map(({ id, name, text }) => [id, { name, text }]));
}

export function frozenText(frozen: ValueObject, id: string): string | undefined {
  const prompt = ownField(frozen, id);
  return isObject(prompt) && typeof prompt.text === "string" ? prompt.text : undefined;
}

function promptIdOf({ field, value }: PlacedField): string | undefined {
  const isPrompt = field.kind === "reference" && promptKinds.some((kind) => kind === field.to);
  return isPrompt && typeof value === "string" ? value : undefined;
}

/** The roles and missions that a node names, each with the path of its field. */
export function promptsNamedBy(contracts: Contracts, node: PipelineNode): { path: string; id: string }[] {
  return fieldsOf(contracts, node).flatMap((placed) => {
    const id = promptIdOf(placed);
    return id === undefined ? [] : { path: placed.path, id };
  });
}

/** The document with some of its roles and missions replaced, by id. */
export function replacePrompts(
  contracts: Contracts,
  document: PipelineDocument,
  replacements: Map<string, string>,
): PipelineDocument {
  const replace = (placed: PlacedField) => replacements.get(promptIdOf(placed) ?? "") ?? placed.value;
  return { ...document, nodes: document.nodes.map((node) => mapFields(contracts, node, replace)) };
}

export const TEXT_SUFFIX = "_text";

/** A document to compare with another. Beside each role or mission is its text: `role_text` beside `role`. */
export function withPromptTexts(
  contracts: Contracts,
  { document, frozen }: { document: PipelineDocument; frozen: ValueObject },
): PipelineDocument {
  if (Object.keys(frozen).length === 0) return document;
  const nodes = document.nodes.map((node) => {
    const texts = promptsNamedBy(contracts, node).flatMap(({ path, id }) => {
      const text = frozenText(frozen, id);
      return text === undefined ? [] : [[path + TEXT_SUFFIX, text]];
    });
    return texts.length > 0 ? { ...node, config: { ...node.config, ...Object.fromEntries(texts) } } : node;
  });
  return { ...document, nodes };
}
