import { PassageList } from "@/components/knowledge/passage-list";
import { isObject } from "@/server/expressions/value";
import type { StepCall } from "@/server/graph/trace/step";
import type { FoundPassage } from "@/server/nodes/ports";
import classes from "./details.module.css";

interface Search {
  query: string;
  passages: FoundPassage[];
}

export function knowledgeSearchOf({ request = null, result = null }: StepCall): Search | undefined {
  if (!isObject(request) || !("knowledge" in request) || !isObject(result)) return undefined;
  if (typeof request.query !== "string" || !Array.isArray(result.passages)) return undefined;
  // Only the knowledge tool makes such a call.
  return { query: request.query, passages: result.passages as FoundPassage[] };
}

export function KnowledgeSearch({ query, passages }: Search) {
  return (
    <>
      <span className={classes.facts}>
        {passages.length > 0 ? "Passages found" : "No passage was found"} for “{query}”
      </span>
      <PassageList passages={passages} />
    </>
  );
}
