import { and, eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { db, transaction } from "@/db/client";
import { endpoints, versions } from "@/db/schema/pipelines";
import { loadPipeline } from "@/server/pipelines/load";
import { snapshotDraft } from "@/server/pipelines/snapshot";
import { useBackend } from "@/tests/support/backend";
import { chain, respond, start, webhook } from "@/tests/support/chains";
import { callHook, type Json } from "@/tests/support/rest";

const backend = useBackend();
const saying = (text: string) => chain(start(), respond(text));

/** Versions 1 and 2 say "one" and "two", and the draft says "three". */
async function withHistory() {
  const cabinet = await backend.createCabinet();
  const { id, url } = await cabinet.api.publish(saying("one"));
  const path = `/pipelines/${id}`;
  await cabinet.api.put(`${path}/draft`, { revision: 1, document: saying("two") });
  await cabinet.api.post(`${path}/publish`, { message: "Second" });
  await cabinet.api.put(`${path}/draft`, { revision: 2, document: saying("three") });
  return { ...cabinet, id, path, answer: async () => (await callHook(url)).body };
}

test("the history is newest first, in pages", async () => {
  const { api, actor, path } = await withHistory();
  const first = await api.get(`${path}/versions?limit=1`);
  expect(first.items).toMatchObject([{ version: 2, message: "Second", author: actor.name, live: true }]);
  expect(await api.get(`${path}/versions?limit=1&cursor=${first.next}`)).toEqual({
    items: [expect.objectContaining({ version: 1, live: false })],
  });
});

test("publishing needs a message, and with a revision, that very draft", async () => {
  const { api, path, answer } = await withHistory();
  expect((await api.request("POST", `${path}/publish`, { message: "  " })).status).toBe(422);
  expect((await api.request("POST", `${path}/publish`, { message: "Old", revision: 2 })).status).toBe(409);
  expect(await answer()).toBe("two");
  await api.post(`${path}/publish`, { message: "Third", revision: 3 });
  expect(await answer()).toBe("three");
});

test("publishes that arrive together get a number each", async () => {
  const { api, path } = await withHistory();
  const published = await Promise.all([1, 2, 3].map(() => api.post(`${path}/publish`, { message: "Again" })));
  expect(published.map(({ version }) => version).sort()).toEqual([3, 4, 5]);
});

test("the diff goes from the version to the draft", async () => {
  const { api, path } = await withHistory();
  await api.put(`${path}/draft`, {
    revision: 3,
    document: chain(start(), respond("new"), respond("more", "extra")),
  });
  expect(await api.get(`${path}/versions/1/diff`)).toMatchObject({
    nodes: {
      added: [{ id: "extra" }],
      removed: [],
      changed: [{ id: "answer", changes: [{ field: "config.body", before: "one", after: "new" }] }],
    },
    links: { added: [{ from: "answer", to: "extra" }], removed: [] },
  });
});

test("loading replaces the draft, and publishes nothing", async () => {
  const { api, path, answer } = await withHistory();
  expect((await api.request("POST", `${path}/versions/1/load`, { revision: 2 })).status).toBe(409);
  expect(await api.post(`${path}/versions/1/load`)).toMatchObject({ revision: 4, problems: [] });
  expect(await api.get(path)).toMatchObject({ version: 2, document: saying("one") });
  expect(await answer()).toBe("two");
});

test("republishing makes a new version that records its source, and leaves the draft", async () => {
  const { api, path, answer } = await withHistory();
  expect((await api.post(`${path}/versions/1/republish`, { message: "Back" })).version).toBe(3);
  expect(await answer()).toBe("one");
  expect(await api.get(`${path}/versions/3`)).toMatchObject({
    source: 1,
    live: true,
    document: saying("one"),
  });
  expect(await api.get(path)).toMatchObject({ revision: 3, document: saying("three"), unpublished: true });
});

test.each(["0", "7", "99999999999"])("version %s is not found", async (number) => {
  const { api, path } = await withHistory();
  expect((await api.request("GET", `${path}/versions/${number}/diff`)).status).toBe(404);
});

test("a drifted node stops no save, load, republish or duplicate, and is never rewritten", async () => {
  const { api, id, path } = await withHistory();
  const drifted = chain(start(), {
    id: "answer",
    type: "respond",
    config: { body: "old", retired_field: 1 },
  });
  await db()
    .update(versions)
    .set({ document: drifted })
    .where(and(eq(versions.pipelineId, id), eq(versions.number, 1)));

  const loaded = await api.post(`${path}/versions/1/load`);
  expect(loaded.problems).toMatchObject([{ severity: "warning", code: "contract_drift" }]);
  const longer = chain(...drifted.nodes, respond("later", "extra"));
  await api.put(`${path}/draft`, { revision: loaded.revision, document: longer });
  await api.post(`${path}/versions/1/republish`, { message: "Back" });
  expect((await api.post(`${path}/duplicate`)).document).toEqual(longer);
});

test("the live receivers are those of the published version, not of the draft", async () => {
  const { api } = await backend.createCabinet();
  const { id } = await api.publish(chain(start(webhook({}, "a"), webhook({}, "b"))));
  const live = async () => {
    const rows = await db()
      .select()
      .from(endpoints)
      .where(and(eq(endpoints.pipelineId, id), eq(endpoints.kind, "webhook")));
    return Object.fromEntries(rows.map((row) => [row.receiverId, row.config?.reply]));
  };

  await api.put(`/pipelines/${id}/draft`, {
    revision: 1,
    document: chain(start(webhook({ reply: "async" }, "b"), webhook({}, "c"))),
  });
  expect(await live()).toEqual({ a: "sync", b: "sync" });
  await api.post(`/pipelines/${id}/publish`, { message: "Swap" });
  expect(await live()).toEqual({ b: "async", c: "sync" });
});

test("an identical draft is snapshot once, and no snapshot joins the history", async () => {
  const { api, actor, id, path } = await withHistory();
  const snapshot = () => transaction(async (tx) => snapshotDraft(tx, await loadPipeline(tx, actor, id)));

  const first = await snapshot();
  await api.put(`${path}/draft`, { revision: 3, document: saying("four") });
  expect(await snapshot()).not.toBe(first);
  await api.put(`${path}/draft`, { revision: 4, document: saying("three") });
  expect(await snapshot()).toBe(first);
  expect((await api.get(`${path}/versions`)).items.map((item: Json) => item.version)).toEqual([2, 1]);
});
