import { z } from "zod";
import { fieldsOf, jsonSchemaOf, type JsonSchema } from "@/server/access/json-schema";
import { contracts } from "@/server/contracts";
import { settings } from "@/server/foundations/settings";
import { problemSchema } from "@/server/graph/problem";
import { configSchemasOf } from "./config-schemas";
import { pathFields, type Route } from "./route";
import { sharedSchemas, withSharedNames } from "./shared-schemas";

export const REST_PREFIX = "/api/v1";

const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), problems: z.array(problemSchema).optional() }),
});

type Content = Record<string, { schema: JsonSchema }>;

const fileContent: Content = { "application/octet-stream": { schema: { type: "string", format: "binary" } } };

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  parameters: { name: string; in: string; required: boolean; schema: JsonSchema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<200 | "default", { description: string; content: Content }>;
}

export type ApiDocument = ReturnType<typeof describeApi>;

export function describeApi(routes: Route[]) {
  const paths: Record<string, Record<string, Operation>> = {};
  const schemas: Record<string, JsonSchema> = { ...sharedSchemas(), ...configSchemasOf(contracts()) };

  /** A recursive schema refers to places under its own root, which is now one of the components. */
  function content(name: string, schema: JsonSchema): Content {
    const $ref = `#/components/schemas/${name}`;
    const rooted = JSON.stringify(schema).replaceAll('"$ref":"#', `"$ref":"${$ref}`);
    schemas[name] = withSharedNames(rooted);
    return { "application/json": { schema: { $ref } } };
  }
  const refusal = content("Error", jsonSchemaOf(errorSchema, "output"));

  for (const route of routes) {
    const { useCase, method, path } = route;
    const operationId = operationIdOf(route);
    const { parameters, body } = splitInput(route);
    const operations = (paths[path.replaceAll(/:(\w+)/g, "{$1}")] ??= {});
    operations[method.toLowerCase()] = {
      operationId,
      summary: useCase.summary,
      description: `Needs a key of scope ${scopesFor(route)}.`,
      tags: [subjectOf(route, routes)],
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
          content: refusal,
        },
      },
    };
  }

  return {
    openapi: "3.1.0",
    info: {
      title: "Portico",
      version: "1",
      description:
        "Builds, publishes and runs pipelines. A list gives `items`, and `next` to pass as `cursor`.",
    },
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

/** A pipeline's versions, runs and the like are subjects of their own. */
function subjectOf({ path }: Route, routes: Route[]): string {
  const [, top = "", , part] = path.split("/");
  const isSubject = routes.some((other) => other.path.includes(`/${part}/:`));
  return top === "pipelines" && part && isSubject ? part : top;
}

function scopesFor({ useCase }: Route): string {
  if (useCase.needs === "read") return "`read`, `propose` or `full`";
  if (useCase.needs === "propose") return "`propose` or `full`";
  const maker = { build: "", administer: ", made by an admin", own: ", made by an owner" };
  return `\`full\`${maker[useCase.needs]}`;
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
