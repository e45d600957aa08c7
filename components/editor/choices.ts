import { categoryColors } from "@/components/canvas/icons";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { captionOf } from "@/server/graph/caption";
import type { Category, Contracts } from "@/server/graph/contract";
import { START_TYPE, type PipelineDocument, type PipelineNode } from "@/server/graph/document";
import type { References } from "@/server/graph/references";
import { contractOf } from "@/server/graph/walk-fields";

/** A row of a searchable list. */
export interface Choice {
  id: string;
  title: string;
  detail: string;
  icon: string;
  color: string;
  section?: string;
  tag?: string;
  /** Searched, and not shown. */
  keywords?: string[];
}

const sections: Record<Category, string> = {
  start: "Start",
  action: "Actions",
  agent: "Agents",
  data: "Data",
  flow: "Flow",
  portal: "Portals",
};

/** The catalogue. It has Start only for a document that lacks one. */
export function typeChoices(contracts: Contracts, document: PipelineDocument): Choice[] {
  const hasStart = document.nodes.some((node) => node.type === START_TYPE);
  return Object.entries(sections).flatMap(([category, section]) =>
    contracts.nodes
      .filter((contract) => contract.category === category && !(hasStart && contract.type === START_TYPE))
      .map((contract) => ({
        id: contract.type,
        title: contract.title,
        detail: contract.summary,
        icon: contract.icon,
        color: categoryColors[contract.category],
        section,
        tag: contract.pro ? "PRO" : undefined,
        keywords: contract.keywords,
      })),
  );
}

export function nodeChoice(contracts: Contracts, node: PipelineNode, references: References): Choice {
  const contract = contractOf(contracts, node);
  return {
    id: node.id,
    title: titleOf(contracts, node),
    detail: captionOf(contracts, node, references),
    icon: contract?.icon ?? "",
    color: contract ? categoryColors[contract.category] : "gray",
    keywords: contract && [contract.title.toLowerCase()],
  };
}

/** The choices that have every word of the query: first by title, then by a keyword, then the rest. */
export function search(choices: Choice[], query: string): Choice[] {
  const phrase = query.trim().toLowerCase();
  const words = phrase.split(/\s+/);
  const rank = ({ title, keywords = [] }: Choice) => {
    const lower = title.toLowerCase();
    const byTitle =
      Number(lower.startsWith(phrase)) + Number(lower.includes(phrase)) + Number(lower === phrase);
    return byTitle > 0 ? 1 + byTitle : Number(keywords.some((keyword) => keyword.startsWith(phrase)));
  };
  return choices
    .filter(({ id, title, detail, section = "", keywords = [] }) => {
      const text = [title, detail, section, ...keywords, id].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => rank(b) - rank(a));
}
