import { createHmac } from "node:crypto";
import { and, eq, isNull } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { runs as runRows } from "@/db/schema/runs";
import { secrets } from "@/db/schema/secrets";
import { settings } from "@/server/foundations/settings";
import { pruneSnapshots } from "@/server/pipelines/prune-snapshots";
import { useBackend } from "@/tests/support/backend";
import { queryAt } from "@/tests/support/database-url";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { hookDocument, storedRuns } from "@/tests/support/hooks";
import { callHook } from "@/tests/support/rest";
import { drawCall, drawRespond, until } from "@/tests/support/runs";

const backend = useBackend();
const from = (address: string) => ({ "x-forwarded-for": address });
const drawApproval = () => draw("ask", "approval", { question: "Go on?" }, { approved: drawRespond("done") });

async function statusesOf(count: number, send: (index: number) => Promise<{ status: number }>) {
  const replies = await Promise.all(Array.from({ length: count }, (_, index) => send(index)));
  return [...new Set(replies.map(({ status }) => status))].sort();
}

test("after a hundred bad signatures a client is shut out of that URL alone, and only for a moment", async () => {
  const runs = await backend.createRuns();
  const [guarded, other] = [await runs.publish([], { hmac_secret: "key" }), await runs.publish([])];
  const signed = { "x-hub-signature-256": createHmac("sha256", "key").update("{}").digest("hex") };
  const forged = () => callHook(guarded.url, {}, from("203.0.113.1"));

  expect(await statusesOf(100, forged)).toEqual([401]);
  const refused = await until(async () => {
    const replies = await Promise.all(Array.from({ length: 20 }, forged));
    return replies.find(({ status }) => status === 429);
  });
  expect(refused.headers.get("retry-after")).toBe("1");
  expect((await callHook(guarded.url, {}, { ...signed, ...from("203.0.113.2") })).status).toBe(202);
  expect((await callHook(other.url, {}, from("203.0.113.1"))).status).toBe(202);
  await until(
    async () => (await callHook(guarded.url, {}, { ...signed, ...from("203.0.113.1") })).status === 202,
  );
});

test("a client that guesses at URLs is told to slow down, and its real calls go on", async () => {
  const { url } = await (await backend.createRuns()).publish([]);
  const guess = (index: number) => callHook(`${backend.url}/hooks/guess${index}`, {}, from("203.0.113.3"));
  expect(await statusesOf(100, guess)).toEqual([404]);
  await expect.poll(() => statusesOf(20, guess)).toContain(429);
  expect((await callHook(url, {}, from("203.0.113.3"))).status).toBe(202);
});

test("a sync caller gets the 202 after 30 seconds, and the run goes on", async () => {
  const runs = await backend.createRuns();
  const { url } = await runs.publish(drawApproval(), { reply: "sync" });
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());

  const pending = callHook(url);
  const [timeIsUp] = await until(() => timers.mock.calls.find(([, ms]) => ms === 30_000));
  timeIsUp();
  const { status, body, headers } = await pending;
  expect([status, body]).toEqual([202, { run: headers.get("portico-run") }]);

  await runs.api.post(`/approvals/${(await runs.approvalOf(body.run)).id}`, { decision: "approved" });
  expect((await runs.reaches(body.run, "succeeded")).output).toBe("done");
});

test("a pipeline may have 2,000 nodes, and names its limit at one more", async () => {
  const { api } = await backend.createCabinet();
  const create = (nodes: number) => {
    const steps = Array.from({ length: nodes - 1 }, (): [string, object] => ["filter", { when: "true" }]);
    return api.request("POST", "/pipelines", { name: "Long", document: hookDocument({}, ...steps) });
  };
  expect((await create(2000)).status).toBe(200);
  expect(await create(2001)).toMatchObject({ status: 422, text: expect.stringContaining("2,000 nodes") });
});

test("a REST body may be 5 MB and 64 levels deep", async () => {
  const runs = await backend.createRuns();
  const { id } = await runs.publish([]);
  const send = (payload: unknown) =>
    runs.api.request("POST", `/pipelines/${id}/test`, { mode: "real", payload });
  const ofBytes = (bytes: number) => "x".repeat(bytes - '{"mode":"real","payload":""}'.length);
  const nested = (depth: number) => JSON.parse("[".repeat(depth) + "]".repeat(depth));

  expect((await send(ofBytes(5 * 2 ** 20))).status).toBe(200);
  expect(await send(ofBytes(5 * 2 ** 20 + 1))).toMatchObject({
    status: 413,
    text: expect.stringContaining("5 MB"),
  });
  expect((await send(nested(63))).status).toBe(200);
  expect((await send(nested(65))).text).toContain("64 levels");
});

test("a draft's snapshot goes once its runs have, with the secret that only it could open", async () => {
  const runs = await backend.createRuns();
  const { id } = await runs.publish(drawRespond("live"));
  async function draft(next: ReturnType<typeof draw>): Promise<void> {
    await runs.api.saveDraft(id, documentOf(drawStart(next)));
  }
  async function tryDraft(): Promise<string> {
    const { run } = await runs.api.post(`/pipelines/${id}/test`, {
      payload: {},
      mode: "simulation",
      version: "draft",
    });
    return (await runs.reaches(run, "succeeded")).id;
  }
  async function left(now: number) {
    await pruneSnapshots(new AbortController().signal, now);
    const snapshots = await db().$count(versions, and(eq(versions.pipelineId, id), isNull(versions.number)));
    return { snapshots, secrets: await db().$count(secrets, eq(secrets.pipelineId, id)) };
  }
  const tomorrow = Date.now() + 86_400_000;

  await draft(drawCall("call", backend.url, { auth: "bearer", token: "only-in-a-snapshot" }));
  const expired = await tryDraft();
  await draft(drawRespond("second"));
  const kept = await tryDraft();
  expect(await left(tomorrow)).toEqual({ snapshots: 2, secrets: 1 });

  await db().delete(runRows).where(eq(runRows.id, expired));
  expect(await left(Date.now())).toEqual({ snapshots: 2, secrets: 1 });
  expect(await left(tomorrow)).toEqual({ snapshots: 1, secrets: 0 });
  expect((await runs.read(kept)).output).toBe("second");
  expect((await runs.api.get(`/pipelines/${id}/versions`)).items).toHaveLength(1);
});

test("while the database is away a hook and REST get 503 and nothing starts, and both work once it is back", async () => {
  const runs = await backend.createRuns();
  const [called, neverCalled] = [await runs.publish([]), await runs.publish([])];
  await runs.reaches(await called.start(), "succeeded");

  const own = new URL(settings().databaseUrl ?? "");
  const name = own.pathname.slice(1);
  const administer = (text: string) => queryAt(own.href.replace(name, "postgres"), text);
  await administer(`alter database ${name} allow_connections false`);
  try {
    await administer(
      `select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = '${name}'`,
    );
    const replies = [callHook(called.url), callHook(neverCalled.url), runs.api.request("GET", "/pipelines")];
    for (const reply of await Promise.all(replies)) {
      expect(reply).toMatchObject({ status: 503, body: { error: { code: "unavailable" } } });
    }
  } finally {
    await administer(`alter database ${name} allow_connections true`);
  }

  await runs.reaches(await called.start(), "succeeded");
  expect(await storedRuns(called.id)).toHaveLength(2);
});
