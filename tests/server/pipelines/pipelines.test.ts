import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { stringifyJson } from "@/server/expressions/json";
import { useBackend } from "@/tests/support/backend";
import { chain, respond, start, webhook } from "@/tests/support/chains";
import { callHook, type Json } from "@/tests/support/rest";

const backend = useBackend();
const hello = chain(start(), respond("hello"));

const callee = chain(start({ id: "call", kind: "subpipeline" }), respond("called"));
const callerOf = (pipeline: string) =>
  chain(start(), { id: "sub", type: "subpipeline", config: { pipeline } });

test("a pipeline that routes orders is created, published and run over REST", async () => {
  const { api } = await backend.createCabinet();
  const total = { key: "exchange.total", value: "{{ input.body.price * input.body.count }}" };
  const document = chain(
    start(),
    {
      id: "read",
      type: "set",
      label: "Read the order",
      position: { x: 240, y: 0 },
      config: { values: [total] },
    },
    { id: "size", type: "router", config: { routes: [{ name: "large", when: "exchange.total > 100" }] } },
  );
  document.nodes.push(
    respond({ review: true, total: "{{ exchange.total }}" }, "review"),
    respond({ review: false }, "accept"),
  );
  document.links.push(
    { from: "size", output: "large", to: "review" },
    { from: "size", output: "otherwise", to: "accept" },
  );

  const created = await api.post("/pipelines", { name: "Orders", document });
  expect(created).toMatchObject({ name: "Orders", revision: 1, version: null });
  expect(created.document).toEqual(document);
  expect(await api.post(`/pipelines/${created.id}/validate`)).toEqual({ problems: [] });
  const published = await api.post(`/pipelines/${created.id}/publish`, { message: "First" });
  expect(published).toEqual({ version: 1, receivers: created.receivers, problems: [] });

  const { url } = published.receivers[0];
  expect((await callHook(url, { price: 50.5, count: 3 })).body).toEqual({ review: true, total: 151.5 });
  expect((await callHook(url, { price: 5, count: 3 })).body).toEqual({ review: false });
});

test("the node types come with the receivers' contracts", async () => {
  const { api } = await backend.createCabinet();
  const { items, receivers } = await api.get("/node-types");
  expect(items.find((contract: Json) => contract.type === "filter").fields.when.required).toBe(true);
  expect(receivers.map((contract: Json) => contract.kind)).toContain("webhook");
});

describe("a draft", () => {
  test("begins with a Start whose URL lasts through a removal and a publish", async () => {
    const { api } = await backend.createCabinet();
    const { id, receivers } = await api.post("/pipelines", { name: "New" });
    expect(receivers).toEqual([
      { id: "hook", kind: "webhook", url: expect.stringMatching(/\/hooks\/[\w-]{32}$/) },
    ]);
    expect((await callHook(receivers[0].url)).status).toBe(404);

    await api.put(`/pipelines/${id}/draft`, { revision: 1, document: chain(start(webhook({}, "other"))) });
    await api.put(`/pipelines/${id}/draft`, { revision: 2, document: hello });
    await api.post(`/pipelines/${id}/publish`, { message: "First" });
    expect((await callHook(receivers[0].url)).body).toBe("hello");
  });

  test("takes one of several saves made on the same revision, and refuses the rest", async () => {
    const { api } = await backend.createCabinet();
    const { id } = await api.post("/pipelines", { name: "Shared" });
    const documents = ["a", "b", "c", "d"].map((text) => chain(start(), respond(text)));
    const replies = await Promise.all(
      documents.map((document) => api.request("PUT", `/pipelines/${id}/draft`, { revision: 1, document })),
    );

    expect(replies.map((reply) => reply.status).sort()).toEqual([200, 409, 409, 409]);
    const winner = documents[replies.findIndex((reply) => reply.status === 200)];
    expect(await api.get(`/pipelines/${id}`)).toMatchObject({ revision: 2, document: winner });
  });

  test("refuses a bad value with its field and fix, and saves nothing", async () => {
    const { api } = await backend.createCabinet();
    const { id } = await api.post("/pipelines", { name: "Calls", document: hello });
    const call = {
      id: "call",
      type: "webhook_action",
      config: { url: "https://example.com", method: "FETCH" },
    };
    const { status, body } = await api.request("PUT", `/pipelines/${id}/draft`, {
      revision: 1,
      document: chain(start(), call),
    });

    expect([status, body.error.code]).toEqual([422, "invalid_config"]);
    expect(body.error.problems).toMatchObject([
      { node: "call", field: "method", fix: expect.stringContaining("GET") },
    ]);
    expect(await api.get(`/pipelines/${id}`)).toMatchObject({ revision: 1, document: hello });
  });

  test("saves a node that needs setup, which blocks publishing", async () => {
    const { api } = await backend.createCabinet();
    const { id } = await api.post("/pipelines", { name: "Half done" });
    const saved = await api.put(`/pipelines/${id}/draft`, {
      revision: 1,
      document: chain(start(), { id: "new", type: "filter" }),
    });
    expect(saved).toMatchObject({ revision: 2, problems: [{ code: "unconfigured", node: "new" }] });

    const { status, body } = await api.request("POST", `/pipelines/${id}/publish`, { message: "Try" });
    expect([status, body.error.problems]).toEqual([422, saved.problems]);
    expect((await api.get(`/pipelines/${id}/versions`)).items).toEqual([]);
  });

  test("keeps 64-bit integers, NUL and odd names", async () => {
    const { api } = await backend.createCabinet();
    const body = { id: 9007199254740993n, text: "a\u0000b\ud800", "a.b": 1, ["__proto__"]: 2 };
    const { id } = await api.publish(chain(start(), respond(body)));
    const { document } = await api.get(`/pipelines/${id}`);
    expect(stringifyJson(document.nodes[1].config.body)).toBe(stringifyJson(body));
  });
});

describe("the list", () => {
  test("pages through 1,000 pipelines, newest first, without repeating one", async () => {
    const { api, id: cabinetId } = await backend.createCabinet();
    await db()
      .insert(pipelines)
      .values(Array.from({ length: 1000 }, (_, index) => ({ cabinetId, name: `P${index}`, draft: hello })));

    const names: string[] = [];
    let page: Json = {};
    do {
      page = await api.get(`/pipelines?limit=300${page.next ? `&cursor=${page.next}` : ""}`);
      names.push(...page.items.map((item: Json) => item.name));
    } while (page.next);
    expect(names).toEqual(Array.from({ length: 1000 }, (_, index) => `P${999 - index}`));
  });

  test("searches names as plain text, in any case", async () => {
    const { api } = await backend.createCabinet();
    for (const name of ["50% off", "500 orders", "Заказы", "a_b"]) await api.post("/pipelines", { name });
    const found = async (text: string) =>
      (await api.get(`/pipelines?search=${encodeURIComponent(text)}`)).items.map((item: Json) => item.name);

    expect(await found("50%")).toEqual(["50% off"]);
    expect(await found("_")).toEqual(["a_b"]);
    expect(await found("ORDERS")).toEqual(["500 orders"]);
    expect(await found("заказ")).toEqual(["Заказы"]);
  });

  test("shows unpublished changes, of which a move is none", async () => {
    const { api } = await backend.createCabinet();
    const { id } = await api.publish(hello);
    const listed = async () => (await api.get("/pipelines")).items[0];

    await api.put(`/pipelines/${id}/draft`, {
      revision: 1,
      document: chain({ ...start(), position: { x: 9, y: 9 } }, respond("hello")),
    });
    expect(await listed()).toMatchObject({ version: 1, unpublished: false, receiverKinds: ["webhook"] });
    await api.put(`/pipelines/${id}/draft`, { revision: 2, document: chain(start(), respond("bye")) });
    await api.patch(`/pipelines/${id}`, { name: "Renamed" });
    expect(await listed()).toMatchObject({ name: "Renamed", version: 1, unpublished: true });
  });
});

test("the Free plan holds at 10 pipelines, however they are asked for at once", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const { id } = await api.post("/pipelines", { name: "First" });
  const replies = await Promise.all(
    Array.from({ length: 6 }).flatMap(() => [
      api.request("POST", "/pipelines", { name: "Another" }),
      api.request("POST", `/pipelines/${id}/duplicate`, {}),
      api.request("POST", "/pipelines/import", { text: stringifyJson(hello) }),
    ]),
  );

  expect(replies.filter((reply) => reply.status === 402)).toHaveLength(9);
  expect((await api.get("/pipelines")).items).toHaveLength(10);
  await api.delete(`/pipelines/${id}`);
  expect((await api.post("/pipelines", { name: "Room again" })).name).toBe("Room again");
});

test("pausing, unpausing and deleting hold for the very next call", async () => {
  const { api } = await backend.createCabinet();
  const { id, url } = await api.publish(hello);
  const startsRun = async () => (await callHook(url)).headers.has("portico-run");

  expect(await startsRun()).toBe(true);
  await api.put(`/pipelines/${id}/paused`, { paused: true });
  expect(await startsRun()).toBe(false);
  await api.put(`/pipelines/${id}/paused`, { paused: false });
  expect(await startsRun()).toBe(true);
  await api.delete(`/pipelines/${id}`);
  expect((await callHook(url)).status).toBe(404);
});

describe("deleting", () => {
  test("is refused while a published pipeline calls it", async () => {
    const { api } = await backend.createCabinet();
    const called = await api.publish(callee, "Helper");
    const caller = await api.publish(callerOf(called.id), "Front desk");

    await api.put(`/pipelines/${caller.id}/draft`, { revision: 1, document: hello });
    const { status, body } = await api.request("DELETE", `/pipelines/${called.id}`);
    expect([status, body.error.message]).toEqual([409, expect.stringContaining('"Front desk"')]);

    await api.post(`/pipelines/${caller.id}/publish`, { message: "Stop calling" });
    await api.delete(`/pipelines/${called.id}`);
    expect((await api.request("GET", `/pipelines/${called.id}`)).status).toBe(404);
  });

  test("and publishing a caller never both succeed", async () => {
    const { api } = await backend.createCabinet();
    for (let round = 0; round < 5; round++) {
      const called = await api.publish(callee);
      const caller = await api.post("/pipelines", { name: "Caller", document: callerOf(called.id) });
      const replies = await Promise.all([
        api.request("POST", `/pipelines/${caller.id}/publish`, { message: "Call it" }),
        api.request("DELETE", `/pipelines/${called.id}`),
      ]);
      expect([
        [200, 409],
        [422, 200],
      ]).toContainEqual(replies.map((reply) => reply.status));
    }
  });

  test("ends a run that is waiting, and answers its caller", async () => {
    const { api } = await backend.createCabinet();
    const { id, url } = await api.publish(
      chain(start(), { id: "nap", type: "wait", config: { seconds: 600 } }),
    );
    const call = callHook(url);
    await expect
      .poll(
        async () =>
          (
            await db().execute(
              sql`select 1 from waitpoints w join runs r on r.id = w.run_id where r.pipeline_id = ${id}`,
            )
          ).rowCount,
      )
      .toBe(1);

    await api.delete(`/pipelines/${id}`);
    expect((await call).status).toBe(500);
  });
});

test("another cabinet's id in a document reads as one that doesn't exist", async () => {
  const [ours, theirs] = [await backend.createCabinet(), await backend.createCabinet()];
  const called = await theirs.api.publish(callee, "Their helper");
  const credential = await theirs.api.post("/credentials", {
    name: "Theirs",
    kind: "bearer",
    origin: "https://example.com",
    secret: "x",
  });

  async function problemsWith(pipeline: string, credentialId: string) {
    const call = {
      id: "call",
      type: "webhook_action",
      config: { url: "https://example.com", credential: credentialId },
    };
    const { id } = await ours.api.post("/pipelines", {
      name: "Ours",
      document: chain(...callerOf(pipeline).nodes, call),
    });
    const { text } = await ours.api.request("POST", `/pipelines/${id}/publish`, { message: "Try" });
    return text.replaceAll(pipeline, "ID").replaceAll(credentialId, "ID");
  }

  const foreign = await problemsWith(called.id, credential.id);
  expect(foreign.match(/missing_reference/g)).toHaveLength(2);
  expect(foreign).toBe(await problemsWith("no-such-pipeline", "no-such-credential"));
  await theirs.api.delete(`/pipelines/${called.id}`);
});

test("an export imports as the same draft, with a URL of its own", async () => {
  const { api } = await backend.createCabinet();
  const original = await api.publish(chain(start(), respond({ id: 9007199254740993n })), "Größen");
  const { text, body: exported } = await api.request("GET", `/pipelines/${original.id}/export`);

  for (const copy of [
    await api.post("/pipelines/import", { text }),
    await api.post("/pipelines", exported),
  ]) {
    expect(copy).toMatchObject({ name: "Größen", version: null, document: exported.document });
    expect(copy.receivers[0].url).not.toBe(original.url);
  }
});
