import { contracts } from "@/server/contracts";
import type { Value, ValueObject } from "@/server/expressions/value";
import type { Field, Fields, ReferenceKind } from "@/server/graph/contract";
import { applies } from "@/server/graph/outputs";
import { chain, respond, start, webhook } from "../../support/chains";
import type { Json } from "../../support/rest";
import { MARKER } from "./marker";

/** What a config may point at. A contract that needs another kind of reference adds it where this is made. */
export interface Targets {
  url: string;
  references: Partial<Record<ReferenceKind, string>>;
}

const OUTPUT_KEY = "exchange.result";

/** One pipeline for each secret field of each contract, with the marker in that field. */
export function plantedDocuments(targets: Targets): { name: string; document: Json }[] {
  const { nodes, receivers } = contracts();
  const inNodes = nodes.flatMap(({ type, fields }) =>
    plantings(fields, targets).map(({ path, config }) => ({
      name: `${type} ${path}`,
      document: chain(
        start(),
        { id: "planted", type, config },
        respond(config.output ? `{{ ${OUTPUT_KEY} }}` : "done"),
      ),
    })),
  );
  const inReceivers = receivers.flatMap(({ kind, fields }) =>
    plantings(fields, targets).map(({ path, config }) => ({
      name: `${kind} receiver ${path}`,
      document: chain(start(webhook(), { id: "planted", kind, config }), respond("done")),
    })),
  );
  return [...inNodes, ...inReceivers];
}

function plantings(fields: Fields, targets: Targets): { path: string; config: ValueObject }[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const around = (value: Value) =>
      completed(fields, { ...revealing(fields, field), [name]: value }, targets);
    if (field.kind === "secret") return [{ path: name, config: around(MARKER) }];
    if (field.kind !== "list") return [];
    return plantings(field.item, targets).map((item) => ({
      path: `${name}.${item.path}`,
      config: around([item.config]),
    }));
  });
}

/** The choices that make a conditional field apply. */
function revealing(fields: Fields, field: Field | undefined): ValueObject {
  if (!field?.when) return {};
  return { ...revealing(fields, fields[field.when.field]), [field.when.field]: field.when.is[0] ?? null };
}

function completed(fields: Fields, given: ValueObject, targets: Targets): ValueObject {
  const config = { ...given };
  for (const [name, field] of Object.entries(fields)) {
    if (name in config || !applies(field.when, fields, config)) continue;
    if (name === "retries") config[name] = 0;
    else if (field.required || name === "output" || name === "input")
      config[name] = exampleOf(field, targets);
  }
  return config;
}

function exampleOf(field: Field, { url, references }: Targets): Value {
  if (field.kind === "secret") return MARKER;
  if (field.kind === "key") return OUTPUT_KEY;
  if (field.kind === "choice") return field.choices[0] ?? null;
  if (field.kind === "text") return field.format === "url" ? url : "example";
  if (field.kind === "template") return field.placement === "url" ? url : "example";

  const id = field.kind === "reference" && references[field.to];
  if (!id) throw new Error(`The marker test needs an example for the required field "${field.label}".`);
  return id;
}
