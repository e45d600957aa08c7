import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { fieldsOf, jsonSchemaOf } from "@/server/access/json-schema";
import { describeApi } from "@/server/api/rest/openapi";
import { referenceOf } from "@/server/api/rest/reference";
import { pathFields } from "@/server/api/rest/route";
import { routes } from "@/server/api/rest/routes";
import { listProcedures } from "@/server/api/trpc/list-procedures";
import { templates } from "@/server/pipelines/templates/registry";
import { rootFolder } from "@/server/root";
import { useBackend } from "@/tests/support/backend";
import { call } from "@/tests/support/rest";

const backend = useBackend();
const run = promisify(execFile);

/** The groups of procedures that have no routes, with the reason. */
const screensOnly = {
  account: "A key can't reach its maker's password or profile.",
  cabinets: "A key belongs to one cabinet, and can't make, join or leave another.",
  staff: "The staff console lies outside every cabinet.",
};

/** Lists that come whole, with the reason. */
const unpaged: Record<string, string> = {
  "/node-types": "It is fixed by the edition.",
  "/templates": "It is fixed by the edition.",
  "/members": "People are added one by one.",
  "/invitations": "People are added one by one.",
  "/pipelines/:id/test-receivers": "Start has at most 50.",
  "/pipelines/:id/bots": "Start has at most 50 receivers.",
  "/pipelines/:pipelineId/knowledge-bases": "They belong to one canvas.",
  "/knowledge-bases/:id/search": "It gives only the best passages.",
  "/refusals": "It has at most one for each live receiver.",
  "/routes": "It is one canvas.",
};

const served = async () => (await call("GET", `${backend.url}/api/v1/openapi.json`)).body;

test("whatever a screen does in a cabinet has a route", () => {
  const routed = new Set<unknown>(routes.map(({ useCase }) => useCase));
  const unrouted = [...listProcedures()].filter(([, useCase]) => !routed.has(useCase));
  expect(new Set(unrouted.map(([path]) => path.split(".")[0]))).toEqual(new Set(Object.keys(screensOnly)));
});

test("every list is paged", () => {
  const lists = routes.filter(
    ({ method, useCase }) => method === "GET" && jsonSchemaOf(useCase.output, "output").properties?.items,
  );
  const whole = lists.filter(({ useCase }) => !fieldsOf(useCase.input).has("cursor"));
  expect(whole.map(({ path }) => path).sort()).toEqual(Object.keys(unpaged).sort());
});

test("each route is described once, with every field of its path", async () => {
  const names = referenceOf(await served()).map(({ id }) => id);
  expect(new Set(names).size).toBe(routes.length);
  for (const { path, useCase } of routes) {
    expect([...fieldsOf(useCase.input).keys()], path).toEqual(expect.arrayContaining(pathFields(path)));
  }
});

test("the document passes a standard validator", async () => {
  expect(await new Validator().validate(await served())).toEqual({ valid: true });
});

test("the schemas of configs take those of the templates, and refuse a value that isn't allowed", () => {
  const { schemas } = describeApi(routes).components;
  const ajv = new Ajv2020({ strict: false });
  const fits = (type: string, config: unknown) => {
    const name = Object.keys(schemas).find(
      (each) => each.toLowerCase() === `${type.replaceAll("_", "")}config`,
    );
    return ajv.validate(schemas[name ?? ""] ?? false, config);
  };
  const nodes = templates.flatMap(({ document }) => document.nodes);
  expect(nodes.filter(({ type, config = {} }) => !fits(type, config))).toEqual([]);
  expect(fits("webhook_action", { url: "https://example.com", method: "FETCH" })).toBe(false);
});

test("a client generated from it type-checks, and builds, publishes and runs a pipeline", async () => {
  // Under node_modules, the script finds the library that it imports.
  const cache = join(rootFolder, "node_modules/.cache");
  await mkdir(cache, { recursive: true });
  const folder = await mkdtemp(join(cache, "generated-client-"));
  onTestFinished(() => rm(folder, { recursive: true }));

  const script = join(folder, "script.mts");
  const types = await openapiTS(await served(), { defaultNonNullable: false });
  await writeFile(join(folder, "portico.d.mts"), astToString(types));
  await writeFile(script, await readFile(join(import.meta.dirname, "generated-client.txt")));
  const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
  const program = ts.createProgram([script], { ...options, target: ts.ScriptTarget.ES2022 });
  const faults = ts.getPreEmitDiagnostics(program, program.getSourceFile(script));
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
  program.emit();

  const { apiKey } = await backend.createCabinet();
  const { stdout } = await run(process.execPath, [
    join(folder, "script.mjs"),
    `${backend.url}/api/v1`,
    apiKey,
  ]);
  expect(JSON.parse(stdout)).toEqual({ version: 1, status: "succeeded", output: { doubled: 42 } });
});

test("the reference's curl lines work as they are shown", async () => {
  const { apiKey } = await backend.createCabinet();
  const calls = referenceOf(await served());
  async function paste(name: string, id = "") {
    const line = calls.find(({ method, path }) => `${method} ${path}` === name)?.curl ?? "";
    const env = { PATH: process.env.PATH, NODE_ENV: "test", PORTICO_API_KEY: apiKey } as const;
    return JSON.parse((await run("sh", ["-c", line.replace("/ID", `/${id}`)], { env })).stdout);
  }
  const { id } = await paste("POST /pipelines");
  expect(await paste("PUT /pipelines/{id}/draft", id)).toMatchObject({ revision: 2 });
  expect(await paste("POST /pipelines/{id}/publish", id)).toMatchObject({ version: 1 });
  expect(await paste("POST /pipelines/{id}/proposals", id)).toMatchObject({ status: "open" });
  expect(await paste("GET /pipelines")).toMatchObject({ items: [{ id }] });
});
