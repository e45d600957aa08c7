import { createHmac } from "node:crypto";
import type { EventEmitter } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { db } from "@/db/client";
import { deliver } from "@/server/hooks/deliver";
import { getPipeline } from "@/server/pipelines/get";
import { useBackend } from "@/tests/support/backend";
import { hookDocument, storedRuns } from "@/tests/support/hooks";
import { addMember } from "@/tests/support/people";
import { call, callHook, restClient } from "@/tests/support/rest";

const backend = useBackend();

const answering = (body: string, webhook: object = {}) =>
  hookDocument({ reply: "sync", ...webhook }, ["respond", { body }]);

const otherStart = { id: "start", type: "start", config: { receivers: [{ id: "other", kind: "webhook" }] } };

async function setUp(webhook: object = {}) {
  const { api, actor } = await backend.createCabinet();
  const { id, url } = await api.publish(answering("first", webhook));
  const path = `/pipelines/${id}`;
  return {
    api,
    actor,
    id,
    url,
    path,
    status: async () => (await callHook(url)).status,
    publish: () => api.post(`${path}/publish`, { message: "Next" }),
    async save(document: object) {
      await api.put(`${path}/draft`, { document, revision: (await api.get(path)).revision });
    },
  };
}

test("a publish holds for the very next call, at the same URL", async () => {
  const { url, save, publish } = await setUp();
  await save(answering("second"));
  expect((await callHook(url)).text).toBe("first");
  await publish();
  const replies = await Promise.all(Array.from({ length: 20 }, () => callHook(url)));
  expect(new Set(replies.map(({ text }) => text))).toEqual(new Set(["second"]));
});

test("a refusal isn't repeated from the cache once its cause is gone", async () => {
  const { status, save, publish } = await setUp({ shape: { type: "array" } });
  expect(await status()).toBe(422);
  await save(answering("second"));
  await publish();
  expect(await status()).toBe(200);
});

test("saving or deleting the signing secret holds at once, with no publish", async () => {
  const { status, save } = await setUp();
  expect(await status()).toBe(200);
  await save(answering("first", { hmac_secret: "signing secret" }));
  expect(await status()).toBe(401);
  await save(answering("first", { hmac_secret: null }));
  expect(await status()).toBe(200);
});

test("a version keeps checking signatures after its receiver has left the draft", async () => {
  const { api, path, status, save, publish } = await setUp({ hmac_secret: "signing secret" });
  await save({ nodes: [otherStart], links: [] });
  expect(await status()).toBe(401);
  await publish();
  expect(await status()).toBe(404);
  await api.post(`${path}/versions/1/republish`, { message: "Back" });
  expect(await status()).toBe(401);
});

test("a paused pipeline starts nothing until it is resumed, and a deleted one is gone", async () => {
  const { api, id, url, path, status } = await setUp();
  expect(await status()).toBe(200);
  await api.put(`${path}/paused`, { paused: true });
  expect(await callHook(url)).toMatchObject({ status: 503, body: { error: { code: "paused" } } });
  await api.put(`${path}/paused`, { paused: false });
  expect(await status()).toBe(200);
  expect(await storedRuns(id)).toHaveLength(2);

  await api.delete(path);
  expect(await status()).toBe(404);
});

test("a receiver answers only while the published version has it", async () => {
  const { api } = await backend.createCabinet();
  const { id, revision, receivers } = await api.post("/pipelines", {
    name: "Orders",
    document: answering("first"),
  });
  const unpublished = { status: 404, body: { error: { code: "not_published" } } };
  expect(await callHook(receivers[0].url)).toMatchObject(unpublished);

  await api.post(`/pipelines/${id}/publish`, { message: "First" });
  expect((await callHook(receivers[0].url)).text).toBe("first");

  await api.put(`/pipelines/${id}/draft`, { revision, document: { nodes: [otherStart], links: [] } });
  await api.post(`/pipelines/${id}/publish`, { message: "Second" });
  expect(await callHook(receivers[0].url)).toMatchObject(unpublished);
});

test("bad calls share their queries", async () => {
  const { url, status } = await setUp({ hmac_secret: "signing secret" });
  await status();
  let queries = 0;
  const count = () => queries++;
  const pool: EventEmitter = db().$client;
  pool.on("acquire", count);
  onTestFinished(() => void pool.off("acquire", count));

  const token = url.split("/").at(-1) ?? "";
  const refusals = await Promise.allSettled(
    Array.from({ length: 500 }, (_, index) =>
      deliver(index % 2 ? token : `unknown${index}`, () => ({ deliveries: [], reply: { status: 200 } })),
    ),
  );
  expect(refusals.filter((result) => result.status === "rejected")).toHaveLength(250);
  expect(queries).toBeLessThan(50);
  expect((await callHook(`${backend.url}/hooks/%00`)).status).toBe(404);
});

test("a channel's call starts a run for each delivery, in order, and none while paused", async () => {
  const { api, id, url, path } = await setUp();
  const send = (...ids: string[]) =>
    deliver(url.split("/").at(-1) ?? "", () => ({
      deliveries: ids.map((each) => ({ id: each, input: { body: each } })),
      reply: { status: 200 },
    }));

  expect((await send("a", "b", "a")).runs.map((run) => run.duplicate)).toEqual([false, false, true]);
  await api.put(`${path}/paused`, { paused: true });
  await expect(send("c")).rejects.toThrow("is paused");
  await api.put(`${path}/paused`, { paused: false });
  await send("d");
  expect((await storedRuns(id)).map((run) => run.input.body)).toEqual(["a", "b", "d"]);
});

test("a flood gets 429, and costs neither another cabinet nor a bad call anything", async () => {
  const [flooded, quiet] = [await setUp({ shape: { type: "object" } }), await setUp()];
  backend.configure({ PORTICO_RUNS_PER_SECOND: "0.001" });
  onTestFinished(() => backend.configure({ PORTICO_RUNS_PER_SECOND: "0" }));

  expect((await callHook(flooded.url, [])).status).toBe(422);
  // The call that finds the cache stale is still one call.
  await flooded.publish();
  expect(await flooded.status()).toBe(200);
  const refused = await callHook(flooded.url);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1000"]);
  expect(await storedRuns(flooded.id)).toHaveLength(1);
  expect(await quiet.status()).toBe(200);
});

test("only those who may run a pipeline are shown its URL", async () => {
  const { api, actor, id, url, path } = await setUp();
  const shown: Record<string, string | undefined> = {};
  for (const scope of ["read", "propose", "full"]) {
    const { key } = await api.post("/api-keys", { name: scope, scope });
    shown[scope] = (await restClient(backend.url, key).get(path)).receivers[0].url;
  }
  for (const role of ["viewer", "builder"] as const)
    shown[role] = (await getPipeline((await addMember(actor, role)).actor, { id })).receivers[0]?.url;
  expect(shown).toEqual({ full: url, builder: url });
});

test("a signed call that quotes its own URL leaves it in no trace", async () => {
  const { api, url } = await setUp({ hmac_secret: "signing secret" });
  const ping = { hook: { config: { url } }, zen: "é" };
  const { headers } = await callHook(`${url}?from=${encodeURIComponent(url)}`, ping, {
    "x-original-uri": url,
    "x-hub-signature-256": createHmac("sha256", "signing secret").update(JSON.stringify(ping)).digest("hex"),
  });
  const { text, body } = await api.request("GET", `/runs/${headers.get("portico-run")}`);
  expect(body.input.body).toEqual({ hook: { config: { url: `${backend.url}/hooks/HIDDEN` } }, zen: "é" });
  expect(text).not.toContain(url.split("/").at(-1));
});

test("a replaced URL is dead for the very next call, and the new one is in no audit entry", async () => {
  const { api, path, status } = await setUp();
  expect(await status()).toBe(200);
  const { url } = await api.post(`${path}/receivers/hook/replace-url`);
  expect([await status(), (await callHook(url)).text]).toEqual([404, "first"]);
  expect((await api.get(path)).receivers[0].url).toBe(url);

  const log = await api.request("GET", "/audit-log");
  expect(log.body.items[0].action).toBe("pipeline.replace_url");
  expect(log.text).not.toContain(url.split("/").at(-1));
  expect((await api.request("POST", `${path}/receivers/none/replace-url`)).status).toBe(404);
});

test("a chat's replaced URL no longer gives its conversations", async () => {
  const { api } = await backend.createCabinet();
  const start = { id: "start", type: "start", config: { receivers: [{ id: "chat", kind: "chat" }] } };
  const { id, url } = await api.publish({ nodes: [start], links: [] });
  const read = async (at: string) =>
    (await call("GET", `${at}/messages?conversation=${"a".repeat(22)}`)).status;
  expect(await read(url)).toBe(200);
  const replaced = await api.post(`/pipelines/${id}/receivers/chat/replace-url`);
  expect([await read(url), await read(replaced.url)]).toEqual([404, 200]);
});
