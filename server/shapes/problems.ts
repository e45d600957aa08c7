import { isObject, type Value } from "@/server/expressions/value";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import { sameValue } from "@/server/graph/same-value";
import { fieldsOf } from "@/server/graph/walk-fields";
import { compileShape } from "./compile";

/** The part of the write check that only the server can do: each shape that a write brings must compile. */
export function shapeProblems(
  contracts: Contracts,
  before: PipelineDocument | undefined,
  after: PipelineDocument,
): Problem[] {
  const stored = new Map(before?.nodes.map((node) => [node.id, node]));
  const shapesOf = (node: PipelineNode | undefined) =>
    node ? fieldsOf(contracts, node).filter(({ field, applies }) => field.kind === "shape" && applies) : [];

  return after.nodes.flatMap((node) =>
    shapesOf(node).flatMap(({ path, value }): Problem[] => {
      const fault = faultOf(value);
      if (!fault || shapesOf(stored.get(node.id)).some((old) => sameValue(old.value, value))) return [];
      const message = `\`${path}\` isn't a JSON Schema that can be checked: ${fault}.`;
      const fix =
        "Correct it, or infer it from a sample. Patterns take no lookaround or backreference, and a $ref stays inside the shape.";
      return [{ severity: "error", code: "invalid_config", node: node.id, field: path, message, fix }];
    }),
  );
}

function faultOf(shape: Value | undefined): string | undefined {
  try {
    if (isObject(shape)) compileShape(shape);
    return undefined;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}
