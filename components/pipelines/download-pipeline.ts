import { stringifyJson } from "@/server/expressions/json";
import type { PipelineDocument } from "@/server/graph/document";

/** Saves an export as a file. The browser replaces the characters that a file's name can't have. */
export function downloadPipeline(exported: { name: string; document: PipelineDocument }): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([stringifyJson(exported, 2), "\n"], { type: "application/json" }));
  link.download = `${exported.name}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}
