import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { contracts } from "@/server/contracts";
import { isObject, type Value } from "@/server/expressions/value";
import type { PipelineNode } from "@/server/graph/document";
import { withPromptTexts } from "@/server/graph/prompts";
import { mapFields, type PlacedField } from "@/server/graph/walk-fields";
import { isCredential, MASK } from "@/server/http/mask";
import { showUrl } from "@/server/nodes/http-call/request";
import type { Run } from "@/server/runtime/run";

/** A run's version for a model to read. It holds no secret, nor what a builder typed that looks like one. */
export async function readPipeline({ cabinetId, versionId }: Run): Promise<Value> {
  const [version] = await db()
    .select({ document: versions.document, frozen: versions.frozen })
    .from(versions)
    .where(and(eq(versions.cabinetId, cabinetId), eq(versions.id, versionId)));
  if (!version) return null;
  const { nodes, links } = withPromptTexts(contracts(), version);
  return { nodes: nodes.map(redactNode), links };
}

function redactNode(node: PipelineNode): Value {
  const { id, type, label = id, config = {} } = mapFields(contracts(), node, redactField);
  return { id, type, label, config };
}

function redactField({ field, value }: PlacedField): Value | undefined {
  if (field.kind === "secret") return undefined;
  if (field.kind !== "template" || value === undefined) return value;
  return field.placement === "url" && typeof value === "string" ? showUrl(value) : redactValue(value);
}

function redactValue(value: Value): Value {
  if (Array.isArray(value)) return value.map(redactValue);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([name, item]) => [
    name,
    isCredential(name) ? MASK : redactValue(item),
  ]);
  return Object.fromEntries(entries);
}
