import { Ajv2020 } from "ajv/dist/2020.js";
import { encode } from "next-auth/jwt";
import { describe, expect, test, vi } from "vitest";
import { db } from "@/db/client";
import { apiKeys } from "@/db/schema/cabinets";
import { jsonSchemaOf } from "@/server/access/json-schema";
import { cookieName } from "@/server/accounts/session-cookie";
import { startSession } from "@/server/accounts/sessions";
import { routes } from "@/server/api/rest/routes";
import { handleTrpc } from "@/server/api/trpc/handle";
import { listProcedures } from "@/server/api/trpc/list-procedures";
import { isPersonal } from "@/server/api/trpc/procedures";
import { stringifyJson } from "@/server/expressions/json";
import { keys } from "@/server/foundations/keys";
import { log } from "@/server/foundations/log";
import { useBackend } from "@/tests/support/backend";
import { hookDocument } from "@/tests/support/hooks";
import { call, restClient, type Json } from "@/tests/support/rest";

const backend = useBackend();
const largeId = hookDocument({}, ["respond", { body: { id: 9007199254740993n } }]);

describe("REST", () => {
  test("every list refuses a cursor that no page gave", async () => {
    const { api } = await backend.createCabinet();
    const lists = routes.filter(({ useCase }) => jsonSchemaOf(useCase.input, "input").properties?.cursor);
    expect(lists.length).toBeGreaterThan(15);
    for (const { method, path } of lists) {
      const address = path.replaceAll(/:\w+/g, "any");
      const { status, text } = await (method === "GET"
        ? api.request(method, `${address}?cursor=garbage`)
        : api.request(method, address, { cursor: "garbage" }));
      expect([path, status, text]).toEqual([path, 422, expect.stringContaining("`cursor`: Give the `next`")]);
    }
  });

  test("a key is shown once, stored as a hash, held to its scope, and dead once revoked", async () => {
    const { api } = await backend.createCabinet();
    const { id, key } = await api.post("/api-keys", { name: "Reader", scope: "read" });
    const reader = restClient(backend.url, key);
    expect((await reader.request("GET", "/pipelines")).status).toBe(200);
    expect((await reader.request("POST", "/pipelines", { name: "New" })).status).toBe(403);

    const listed = await api.get("/api-keys");
    expect(listed.items[0]).toMatchObject({ name: "Reader", lastUsedAt: expect.any(String) });
    const kept = JSON.stringify([listed, await api.get("/audit-log"), await db().select().from(apiKeys)]);
    expect(kept).not.toContain(key.slice(4, 16));

    await api.delete(`/api-keys/${id}`);
    expect((await reader.request("GET", "/pipelines")).body.error.code).toBe("unauthenticated");
  });

  test.each([
    ["a body that isn't JSON", "POST", "/pipelines", '{"name": hunter2', 400, "line 1"],
    [
      "a body nested too deep",
      "POST",
      "/pipelines",
      `{"a":${"[".repeat(70)}${"]".repeat(70)}}`,
      400,
      "64 levels",
    ],
    ["a body that is a list", "POST", "/pipelines", "[]", 422, "JSON object"],
    ["a body over 5 MB", "POST", "/pipelines", `"${"x".repeat(5 * 2 ** 20)}"`, 413, "5 MB"],
    ["a missing field", "POST", "/pipelines", "", 422, "`name`: It is required"],
    ["a body in Latin-1", "POST", "/pipelines", Buffer.from('{"name": "Café"}', "latin1"), 400, "UTF-8"],
    ["a body in UTF-16", "POST", "/pipelines", Buffer.from('\ufeff{"name": "A"}', "utf16le"), 400, "UTF-8"],
    ["a NUL in a name", "POST", "/pipelines", '{"name":"a\\u0000"}', 422, "NUL"],
    ["a limit that isn't a number", "GET", "/pipelines?limit=many", undefined, 422, "`limit`"],
    ["an unknown version", "POST", "/runs/x/replay", '{"mode":"real","version":"first"}', 422, '"own"'],
    ["a malformed id", "GET", "/pipelines/%E0%A4%A", undefined, 404, "no such pipeline"],
    ["an unknown path", "GET", "/pipeline", undefined, 404, "openapi.json"],
    ["the wrong method", "PUT", "/pipelines", "{}", 405, "GET or POST"],
  ])("%s is refused with its cause", async (_, method, path, body, status, cause) => {
    const { apiKey } = await backend.createCabinet();
    const response = await fetch(`${backend.url}/api/v1${path}`, {
      method,
      body,
      headers: { authorization: `Bearer ${apiKey}` },
    });
    const { error } = await response.json();
    expect([response.status, error.message]).toEqual([status, expect.stringContaining(cause)]);
    expect(error.message).not.toContain("hunter2");
  });

  test("a document of the wrong form is refused as any write is, with its problems", async () => {
    const { api } = await backend.createCabinet();
    const document = { nodes: [{ id: "two words", type: "start" }] };
    const { status, body } = await api.request("POST", "/pipelines", { name: "Wrong", document });
    expect([status, body.error.code]).toEqual([422, "invalid_config"]);
    expect(body.error.problems).toMatchObject([
      { code: "invalid_config", message: expect.stringContaining("`document.nodes.0.id`") },
      { code: "invalid_config", message: expect.stringContaining("`document.links`") },
    ]);
  });

  test("the path wins over the body, and 64-bit integers pass unrounded", async () => {
    const { api } = await backend.createCabinet();
    const first = await api.post("/pipelines", { name: "First", document: largeId });
    const second = await api.post("/pipelines", { name: "Second" });
    await api.patch(`/pipelines/${first.id}`, { id: second.id, name: "Renamed" });
    expect(await api.get(`/pipelines/${first.id}`)).toMatchObject({ name: "Renamed", document: largeId });
  });

  test("an unexpected error tells the caller nothing, and the log none of the query's values", async () => {
    const { api } = await backend.createCabinet();
    const logged = vi.spyOn(log, "error").mockImplementation(() => {});
    await db().execute("alter table cabinets add constraint broken check (name <> 'hunter2')");
    const { status, text } = await api.request("PATCH", "/cabinet", { name: "hunter2" });
    const lines = JSON.stringify(logged.mock.calls);
    logged.mockRestore();

    expect(status).toBe(500);
    expect(text).not.toMatch(/hunter2|broken|cabinets/);
    expect(lines).toContain(/reference ([\w-]+)/.exec(text)?.[1]);
    expect(lines).not.toContain("hunter2");
  });

  test("can do whatever the screens can do in a cabinet", () => {
    const inRest = new Set<unknown>(routes.map(({ useCase }) => useCase));
    const missing = [...listProcedures()].filter(
      ([, useCase]) => !isPersonal(useCase) && !inRest.has(useCase),
    );
    expect(missing.map(([path]) => path)).toEqual([]);
  });

  test("openapi.json describes every route, and real answers fit it", async () => {
    const { api } = await backend.createCabinet();
    const { body: spec } = await call("GET", `${backend.url}/api/v1/openapi.json`);
    const operations: Json[] = Object.values<object>(spec.paths).flatMap((path) => Object.values(path));
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(routes.length);
    for (const [path, methods] of Object.entries<object>(spec.paths)) {
      for (const { parameters } of Object.values(methods)) {
        const declared = parameters
          .filter((one: Json) => one.in === "path")
          .map(({ name }: Json) => `{${name}}`);
        expect(declared.sort(), path).toEqual((path.match(/\{\w+\}/g) ?? []).sort());
      }
    }

    const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(spec, "spec");
    await api.publish(hookDocument({}));
    for (const path of ["/pipelines", "/node-types", "/cabinet", "/audit-log", "/api-keys"]) {
      const { $ref } = spec.paths[path].get.responses[200].content["application/json"].schema;
      expect(ajv.validate(`spec${$ref}`, await api.get(path)), `${path}: ${ajv.errorsText()}`).toBe(true);
      expect(ajv.validate(`spec${$ref}`, {})).toBe(false);
    }
  });
});

describe("tRPC", () => {
  async function signedInCaller() {
    const { actor, api } = await backend.createCabinet();
    const name = cookieName("session");
    const token = await encode({
      token: { sub: await startSession(actor.userId) },
      secret: keys().auth,
      salt: name,
    });
    const send = (input: unknown, headers: Record<string, string> = {}, path = "pipelines.create") =>
      handleTrpc(
        new Request(`${backend.url}/api/trpc/${path}`, {
          method: "POST",
          headers: { cookie: `${name}=${token}`, "content-type": "application/json", ...headers },
          body: JSON.stringify(stringifyJson(input)),
        }),
      );
    return { api, send };
  }

  test("carries 64-bit integers both ways", async () => {
    const { send } = await signedInCaller();
    expect(await (await send({ name: "New", document: largeId })).text()).toContain("9007199254740993");
  });

  test("refuses what another site could send, what is too large, and what it doesn't know", async () => {
    const { api, send } = await signedInCaller();
    const input = { name: "New" };
    const replies = await Promise.all([
      send(input, { "content-type": "text/plain" }),
      send(input, { "content-type": "multipart/form-data; boundary=application/json" }),
      send(input, { "sec-fetch-site": "same-site" }),
      send(input, { "sec-fetch-site": "cross-site" }),
      send({ name: "x".repeat(10 * 2 ** 20) }),
      send(input, {}, "pipelines.unknown"),
      send(input, {}, "pipelines.create,pipelines.create?batch=1"),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 403, 413, 400, 400]);
    expect((await api.get("/pipelines")).items).toEqual([]);
  });
});
