import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";

/** It matches the name of every secret field that a contract has; a test holds new contracts to that. */
export const SECRET_NAME = /secret|token|passw|api[_-]?key|authorization/i;

/**
 * A node of an unknown type has no contract to say which fields are secret, yet it is saved and
 * shown. Whatever is named like a secret there is left out, with a warning.
 */
export function dropStraySecrets(contracts: Contracts, document: PipelineDocument) {
  const types = new Set(contracts.nodes.map((contract) => contract.type));
  const problems: Problem[] = [];

  function clean(node: PipelineNode): PipelineNode {
    if (!node.config || types.has(node.type)) return node;
    return { ...node, config: cleanObject(node.config, [], (field) => problems.push(leftOut(node, field))) };
  }

  return { document: { ...document, nodes: document.nodes.map(clean) }, problems };
}

type Path = (string | number)[];

function cleanObject(object: ValueObject, path: Path, report: (field: string) => void): ValueObject {
  const kept = Object.entries(object).flatMap(([name, value]): [string, Value][] => {
    if (!SECRET_NAME.test(name) || !couldBeSecret(value))
      return [[name, cleanValue(value, [...path, name], report)]];
    report([...path, name].join("."));
    return [];
  });
  return Object.fromEntries(kept);
}

function cleanValue(value: Value, path: Path, report: (field: string) => void): Value {
  if (Array.isArray(value)) return value.map((item, index) => cleanValue(item, [...path, index], report));
  return isObject(value) ? cleanObject(value, path, report) : value;
}

/** A setting such as `max_tokens` stays. */
function couldBeSecret(value: Value): boolean {
  return typeof value === "string" || (typeof value === "object" && value !== null);
}

function leftOut(node: PipelineNode, field: string): Problem {
  return {
    severity: "warning",
    code: "unknown_type",
    node: node.id,
    field,
    message: `\`${field}\` may be a secret, and its type is unknown here, so it wasn't saved.`,
    fix: "Type it again once the type is one that this installation has.",
  };
}
