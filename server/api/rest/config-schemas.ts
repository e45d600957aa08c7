import type { JsonSchema } from "@/server/access/json-schema";
import type { Contracts, Field, Fields } from "@/server/graph/contract";

/** The config of each node type and receiver, as `RouterConfig` or `WebhookReceiverConfig`. */
export function configSchemasOf({ nodes, receivers }: Contracts): Record<string, JsonSchema> {
  const named = [
    ...nodes.map((contract) => ({ ...contract, name: `${contract.type}_config` })),
    ...receivers.map((contract) => ({ ...contract, name: `${contract.kind}_receiver_config` })),
  ];
  return Object.fromEntries(
    named.map(({ name, summary, fields }) => [
      name.replaceAll(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase()),
      { description: summary, ...objectOf(fields) },
    ]),
  );
}

function objectOf(fields: Fields): JsonSchema {
  const entries = Object.entries(fields);
  const isAlwaysNeeded = (field: Field) =>
    field.required && !field.when && field.default === undefined && field.kind !== "secret";
  return {
    type: "object",
    properties: Object.fromEntries(
      entries.map(([name, field]) => [
        name,
        { title: field.label, description: field.help, ...valueOf(field) },
      ]),
    ),
    required: entries.filter(([, field]) => isAlwaysNeeded(field)).map(([name]) => name),
    additionalProperties: false,
  };
}

const TEXT: JsonSchema = { type: "string" };

function valueOf(field: Field): JsonSchema {
  switch (field.kind) {
    case "text":
    case "expression":
    case "condition":
    case "key":
      return TEXT;
    case "number":
      return { type: field.integer ? "integer" : "number", minimum: field.min, maximum: field.max };
    case "boolean":
      return { type: "boolean" };
    case "choice":
      return { type: "string", enum: [...field.choices] };
    case "strings":
      return { type: "array", items: TEXT };
    case "reference":
      return field.multiple ? { type: "array", items: TEXT } : TEXT;
    case "template":
      return field.placement === "url" ? TEXT : {};
    case "shape":
      return { type: "object", additionalProperties: true };
    case "secret":
      return { anyOf: [TEXT, { type: "object", properties: { saved: { const: true } } }, { type: "null" }] };
    case "list":
      return { type: "array", items: objectOf(field.item) };
    case "receivers": {
      const properties = {
        id: TEXT,
        kind: TEXT,
        config: { type: "object", additionalProperties: true },
      } as const;
      return { type: "array", items: { type: "object", properties, required: ["id", "kind"] } };
    }
  }
}
