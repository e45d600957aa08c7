import type { JsonSchema } from "@/server/access/json-schema";
import type { ApiDocument, Operation } from "./openapi";

export interface ReferenceField {
  name: string;
  type: string;
  /** Where it goes, and whether it must be given. */
  note: string;
  description?: string;
}

export interface ReferenceCall {
  id: string;
  subject: string;
  method: string;
  path: string;
  summary: string;
  scope: string;
  curl: string;
  takes: ReferenceField[];
  gives: ReferenceField[];
}

/** These come first, in this order; the others as the document has them. */
const LEADING_SUBJECTS = ["pipelines", "versions", "runs", "proposals", "change-requests"];

const SMALLEST_DOCUMENT = {
  nodes: [{ id: "start", type: "start", config: { receivers: [{ id: "hook", kind: "webhook" }] } }],
  links: [],
};

/** The OpenAPI document as the reference page shows it. */
export function referenceOf(api: ApiDocument): ReferenceCall[] {
  const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
  const rank = ({ tags }: Operation) => [...LEADING_SUBJECTS, ...tags].findIndex((tag) => tags.includes(tag));
  return operations.toSorted((a, b) => rank(a) - rank(b)).map((operation) => callOf(api, operation));
}

type Located = Operation & { method: string; path: string };

function callOf(api: ApiDocument, operation: Located): ReferenceCall {
  const { operationId: id, method, path, summary, description: scope, parameters, tags } = operation;
  const jsonIn = (part: { content: Record<string, { schema: JsonSchema }> } | undefined) =>
    api.components.schemas[nameIn(part?.content["application/json"]?.schema) ?? ""] ?? {};
  const body = jsonIn(operation.requestBody);
  const inAddress = parameters.map(({ name, in: where, required, schema }) =>
    fieldOf(name, schema, `${where}${required && where === "query" ? ", required" : ""}`),
  );
  const subject = tags.join().replaceAll("-", " ").replace(/^api/, "API");
  return {
    id,
    subject: subject.charAt(0).toUpperCase() + subject.slice(1),
    method,
    path,
    summary,
    scope,
    curl: curlOf(api, operation, body),
    takes: [...inAddress, ...fieldsIn(body, { required: "required", optional: "" })],
    gives: fieldsIn(jsonIn(operation.responses[200]), { required: "", optional: "optional" }),
  };
}

function curlOf({ servers }: ApiDocument, operation: Located, body: JsonSchema): string {
  const { method, path, parameters, requestBody } = operation;
  const query = parameters
    .filter((parameter) => parameter.in === "query" && parameter.required)
    .map(({ name, schema }) => `${name}=${exampleOf(name, schema)}`);
  const filled = path.replaceAll(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase());
  const address = `${servers[0]?.url}${filled}${query.length > 0 ? `?${query.join("&")}` : ""}`;
  const isFile = requestBody && !("application/json" in requestBody.content);
  const example = JSON.stringify(exampleOf("body", body));
  const json = example !== "{}" && example;
  return [
    `curl ${method === "GET" ? "" : `-X ${method} `}"${address}"`,
    '-H "Authorization: Bearer $PORTICO_API_KEY"',
    json && '-H "Content-Type: application/json"',
    json && `-d '${json}'`,
    isFile && "--data-binary @FILE",
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

/** A value that fits, with its name in capitals where the reader has to put their own. */
function exampleOf(name: string, schema: JsonSchema): unknown {
  const [choice] = schema.enum ?? [];
  const [member] = membersOf(schema);
  if (schema.examples) return schema.examples[0];
  if (nameIn(schema) === "Document") return SMALLEST_DOCUMENT;
  if (member) return exampleOf(name, member);
  if (choice !== undefined || schema.const !== undefined) return choice ?? schema.const;
  if (schema.type === "string") return name.toUpperCase();
  if (schema.type === "integer" || schema.type === "number") return Math.max(1, schema.minimum ?? 1);
  if (schema.type === "boolean") return true;
  if (schema.type === "array") return [];
  const needed = propertiesOf(schema).filter(
    ([field, each]) => each.examples ?? schema.required?.includes(field),
  );
  return Object.fromEntries(needed.map(([field, each]) => [field, exampleOf(field, each)]));
}

function fieldsIn(schema: JsonSchema, notes: { required: string; optional: string }): ReferenceField[] {
  return propertiesOf(schema).map(([name, each]) =>
    fieldOf(name, each, schema.required?.includes(name) ? notes.required : notes.optional),
  );
}

function fieldOf(name: string, schema: JsonSchema, note: string): ReferenceField {
  const byDefault = schema.default === undefined ? "" : ` = ${JSON.stringify(schema.default)}`;
  return { name, type: typeOf(schema) + byDefault, note, description: schema.description };
}

function typeOf(schema: JsonSchema): string {
  const choices = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
  if (choices.length > 0) return choices.map((choice) => JSON.stringify(choice)).join(" | ");
  if (membersOf(schema).length > 0) return membersOf(schema).map(typeOf).join(" | ");
  if (schema.type === "array") return `list of ${typeOf(asSchema(schema.items))}`;
  const fields = propertiesOf(schema).map(([name, each]) => (each.const ? `${name}: ${typeOf(each)}` : name));
  if (fields.length > 0) return `{ ${fields.join(", ")} }`;
  return nameIn(schema) ?? [schema.type ?? "any"].flat().join(" | ");
}

function nameIn(schema: JsonSchema | undefined): string | undefined {
  return schema?.$ref?.split("/").at(-1);
}

function membersOf({ anyOf, oneOf }: JsonSchema): JsonSchema[] {
  return (anyOf ?? oneOf ?? []).map(asSchema);
}

function propertiesOf({ properties = {} }: JsonSchema): [string, JsonSchema][] {
  return Object.entries(properties).map(([name, schema]) => [name, asSchema(schema)]);
}

function asSchema(schema: JsonSchema["items"]): JsonSchema {
  return typeof schema === "object" && !Array.isArray(schema) ? schema : {};
}
