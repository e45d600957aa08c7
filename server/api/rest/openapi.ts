import { z } from "zod";

import { problemSchema } from "@/server/graph/problem";
import { settings } from "@/server/settings";
import { fieldsOf, jsonSchemaOf, type JsonSchema } from "@/server/access/json-schema";
import { pathFields, type Route } from "./route";

export const REST_PREFIX = "/api/v1";

const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), problems: z.array(problemSchema).optional() }),
});

const fileContent = { "application/octet-stream": { schema: { type: "string", format: "binary" } } };

export function describeApi(routes: Route[]) {
  const paths: Record<string, Record<string, unknown>> = {};
  const schemas: Record<string, JsonSchema> = { Error: jsonSchemaOf(errorSchema, "output") };

  /** A recursive schema refers to places under its own root, which is now one of the components. */
  function content(name: string, schema: JsonSchema) {
    const $ref = `#/components/schemas/${name}`;
    schemas[name] = JSON.parse(JSON.stringify(schema).replaceAll('"$ref":"#', `"$ref":"${$ref}`));
    return { "application/json": { schema: { $ref } } };
  }

  for (const route of routes) {
    const { useCase, method, path } = route;
    const operationId = operationIdOf(route);
    const { parameters, body } = splitInput(route);
    const operations = (paths[path.replaceAll(/:(\w+)/g, "{$1}")] ??= {});
    operations[method.toLowerCase()] = {
      operationId,
      summary: useCase.summary,
      description: `Needs a key of scope ${scopesFor(route)}.`,
      tags: [path.split("/")[1]],
      parameters,
      requestBody: body && {
        required: Boolean(body.required?.length),
        content: route.bytes ? fileContent : content(`${operationId}Input`, body),
      },
      responses: {
        200: {
          description: "Success",
          content: content(`${operationId}Output`, jsonSchemaOf(useCase.output, "output")),
        },
        default: {
          description: "A refusal, with its cause and its fix",
          content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } },
        },
      },
    };
  }

  return {
    openapi: "3.1.0",
    info: { title: "Portico", version: "1" },
    servers: [{ url: settings().url + REST_PREFIX }],
    security: [{ apiKey: [] }],
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}

function operationIdOf({ method, path }: Route): string {
  const words = path.replaceAll(":", "by-").split(/\W+/);
  return method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

function scopesFor({ useCase }: Route): string {
  if (useCase.needs === "read") return "`read`, `propose` or `full`";
  return useCase.needs === "propose" ? "`propose` or `full`" : "`full`";
}

function splitInput({ method, path, useCase }: Route) {
  const input = jsonSchemaOf(useCase.input, "input");
  const inPath = pathFields(path);
  const takesBody = method !== "GET" && method !== "DELETE";
  const fields = [...fieldsOf(useCase.input)];

  const parameters = fields
    .filter(([name]) => inPath.includes(name) || !takesBody)
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? "path" : "query",
      required: inPath.includes(name) || (input.required?.includes(name) ?? false),
      schema,
    }));
  if (!takesBody) return { parameters };

  const body: JsonSchema = {
    ...input,
    properties: Object.fromEntries(fields.filter(([name]) => !inPath.includes(name))),
    required: input.required?.filter((name) => !inPath.includes(name)),
  };
  return { parameters, body };
}
