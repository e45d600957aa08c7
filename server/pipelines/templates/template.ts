import type { Value } from "@/server/expressions/value";
import type { PipelineDocument } from "@/server/graph/document";

/** A pipeline that publishes and runs as it is, with no account anywhere else. */
export interface Template {
  id: string;
  name: string;
  summary: string;
  document: PipelineDocument;
  /** A body for its webhook. */
  sample: Value;
}
