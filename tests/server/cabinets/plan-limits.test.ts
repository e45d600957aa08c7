import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { db } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { usage } from "@/db/schema/runs";
import { endLapsedTrials, expireHistory } from "@/server/billing/expiry";
import { setPlan } from "@/server/billing/set-plan";
import { acceptInvitation } from "@/server/cabinets/invitations/accept";
import { useBackend } from "@/tests/support/backend";
import type { TestCabinet } from "@/tests/support/cabinet";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { hookDocument } from "@/tests/support/hooks";
import { newEmail, newPerson } from "@/tests/support/people";
import { callHook, type Reply } from "@/tests/support/rest";
import { drawRespond, runsOf } from "@/tests/support/runs";
import { seedRuns } from "@/tests/support/seed-runs";
import { tokenOf } from "@/tests/support/stand-ins/mail";

const backend = useBackend();
const DAY_MS = 86_400_000;
const answering = hookDocument({ reply: "sync" }, ["respond", { body: "ok" }]);

async function statusesOf(count: number, send: (index: number) => Promise<Reply>) {
  const replies = await Promise.all(Array.from({ length: count }, (_, index) => send(index)));
  const counts: Record<number, number> = {};
  for (const { status } of replies) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

function setRunsThisMonth(cabinetId: string, runs: number) {
  return db().update(usage).set({ runs }).where(eq(usage.cabinetId, cabinetId));
}

test("of pipelines made, copied and imported at once, Free takes ten", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const { id } = await api.post("/pipelines", { name: "First" });
  const text = JSON.stringify(await api.get(`/pipelines/${id}/export`));
  const ways = [
    () => api.request("POST", "/pipelines", { name: "Another" }),
    () => api.request("POST", `/pipelines/${id}/duplicate`),
    () => api.request("POST", "/pipelines/import", { text }),
  ];
  const replies = ways.flatMap((way) => Array.from({ length: 8 }, way));

  expect(await statusesOf(24, (index) => replies[index] ?? Promise.reject())).toEqual({ 200: 9, 402: 15 });
  expect((await api.get("/cabinet/usage")).pipelines).toEqual({ used: 10, limit: 10 });
});

test("of invitations sent at once, Free takes two besides its owner", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const statuses = await statusesOf(12, () =>
    api.request("POST", "/invitations", { email: newEmail(), role: "viewer" }),
  );
  expect(statuses).toEqual({ 200: 2, 402: 10 });
});

test("of invitations made on PRO and accepted at once on Free, two get in", async () => {
  const { api, id } = await backend.createCabinet();
  const invited = await Promise.all(
    Array.from({ length: 8 }, async () => {
      const person = await newPerson();
      const { link } = await api.post("/invitations", { email: person.email, role: "viewer" });
      return { person, token: tokenOf(link) };
    }),
  );
  await setPlan({ cabinet: id, plan: "free" });

  const results = await Promise.allSettled(
    invited.map(({ person, token }) => acceptInvitation(person, { token })),
  );
  const refusals = results.flatMap((result) => (result.status === "rejected" ? [result.reason.kind] : []));
  expect(refusals).toEqual(Array(6).fill("plan"));
  expect((await api.get("/cabinet/usage")).members).toEqual({ used: 3, limit: 3 });
});

test("of runs started at once, Free takes the month's last ones, and a change of plan holds at the next call", async () => {
  const { api, id } = await backend.createCabinet({ plan: "free" });
  const pipeline = await api.publish(answering);
  await callHook(pipeline.url);
  await setRunsThisMonth(id, 4990);

  const testRun = (mode: string) =>
    api.request("POST", `/pipelines/${pipeline.id}/test`, { payload: {}, mode });
  const statuses = await statusesOf(40, (index) => (index % 4 ? callHook(pipeline.url) : testRun("real")));
  expect(statuses).toEqual({ 200: 10, 402: 30 });
  expect((await testRun("simulation")).status).toBe(200);
  expect((await api.get("/cabinet/usage")).runs).toEqual({ used: 5000, limit: 5000 });

  await setPlan({ cabinet: id, plan: "pro" });
  expect((await callHook(pipeline.url)).status).toBe(200);
  await setPlan({ cabinet: id, plan: "free" });
  expect((await callHook(pipeline.url)).status).toBe(402);
});

test("the runs of sub-pipelines count too, so a loop of calls can't get past the limit", async () => {
  const { api, id } = await backend.createCabinet({ plan: "free" });
  const runs = runsOf(api);
  const helper = await runs.publishHelper(drawRespond(1));
  const body = draw("call", "subpipeline", { pipeline: helper.id });
  const pipeline = await runs.publish(draw("each", "foreach", { items: "input.body" }, { body }));
  await runs.reaches(await pipeline.start([]), "succeeded");
  await setRunsThisMonth(id, 4997);

  expect((await runs.reaches(await pipeline.start([1, 2, 3]), "failed")).error.code).toBe("plan");
  expect(await runs.list(helper.id)).toHaveLength(2);
});

test("a downgrade deletes no pipeline, and those past the limit still run", async () => {
  const { api, id } = await backend.createCabinet();
  await statusesOf(11, () => api.request("POST", "/pipelines", { name: "Built on PRO" }));
  const { url } = await api.publish(answering);
  await setPlan({ cabinet: id, plan: "free" });

  expect((await api.get("/pipelines")).items).toHaveLength(12);
  expect((await callHook(url)).status).toBe(200);
});

test("the end of a trial reaches a process that had cached the plan, and the audit log", async () => {
  const { api, id } = await backend.createCabinet({ plan: "free" });
  const setTrialEnd = (time: number) =>
    db()
      .update(cabinets)
      .set({ trialEndsAt: new Date(time) })
      .where(eq(cabinets.id, id));
  await setTrialEnd(Date.now() + DAY_MS);
  const { url } = await api.publish(answering);
  await callHook(url);
  await setRunsThisMonth(id, 6000);
  expect((await callHook(url)).status).toBe(200);

  await setTrialEnd(Date.now() - 1);
  await endLapsedTrials();
  expect((await callHook(url)).status).toBe(402);
  const { items } = await api.get("/audit-log?action=plan.change");
  expect(items).toMatchObject([{ actor: "Portico", detail: { from: "trial", to: "free" } }]);
});

async function withRun(plan: "free" | "pro"): Promise<TestCabinet> {
  const cabinet = await backend.createCabinet({ plan });
  await callHook((await cabinet.api.publish(answering)).url);
  return cabinet;
}

async function runsLeftAfter(days: number, ...owners: TestCabinet[]): Promise<number[]> {
  await expireHistory(new AbortController().signal, Date.now() + days * DAY_MS);
  return Promise.all(owners.map(async ({ api }) => (await api.get("/runs")).items.length));
}

test("run history lasts 7 days on Free and 90 on PRO, and a run that hasn't ended stays", async () => {
  const [free, pro] = await Promise.all([withRun("free"), withRun("pro")]);
  const waiting = await backend.createCabinet({ plan: "free" });
  const asking = draw("ask", "approval", { question: "Go on?" }, { approved: draw("done", "respond", {}) });
  await callHook((await waiting.api.publish(documentOf(drawStart(asking)))).url);

  expect(await runsLeftAfter(6.9, free, pro, waiting)).toEqual([1, 1, 1]);
  expect(await runsLeftAfter(7.1, free, pro, waiting)).toEqual([0, 1, 1]);
  expect(await runsLeftAfter(90.1, free, pro, waiting)).toEqual([0, 0, 1]);
  expect((await free.api.get("/cabinet/usage")).runs.used).toBe(1);
});

test("a long history expires whole in one round, around a run that still waits", async () => {
  const cabinet = await withRun("free");
  const [{ id: like }] = (await cabinet.api.get("/runs")).items;
  const status = "case when n = 700 then 'waiting' else 'succeeded' end";
  await seedRuns(db().$client, { like, count: 1600, from: Date.now() - DAY_MS, to: Date.now(), status });

  expect(await runsLeftAfter(7.1, cabinet)).toEqual([1]);
});

test("PRO's history outlives a downgrade by a week", async () => {
  const cabinet = await withRun("pro");
  await setPlan({ cabinet: cabinet.id, plan: "free" });
  const { downgradedAt } = (await db().select().from(cabinets).where(eq(cabinets.id, cabinet.id)))[0] ?? {};
  await db()
    .update(cabinets)
    .set({ downgradedAt: new Date(Number(downgradedAt) + 30 * DAY_MS) })
    .where(eq(cabinets.id, cabinet.id));

  expect(await runsLeftAfter(36, cabinet)).toEqual([1]);
  expect(await runsLeftAfter(38, cabinet)).toEqual([0]);
});

test("the open edition keeps runs for ever, or for as long as its setting says", async () => {
  const cabinet = await withRun("free");
  backend.configure({ PORTICO_EDITION: "open" });
  expect(await runsLeftAfter(1000, cabinet)).toEqual([1]);
  backend.configure({ PORTICO_HISTORY_DAYS: "30" });
  expect(await runsLeftAfter(29, cabinet)).toEqual([1]);
  expect(await runsLeftAfter(31, cabinet)).toEqual([0]);
  backend.configure({ PORTICO_EDITION: "", PORTICO_HISTORY_DAYS: "" });
});
