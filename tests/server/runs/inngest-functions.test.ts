import { hash } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { ROUNDS } from "@/inngest/follow-run";
import { host } from "@/server/runtime/host";
import { useBackend } from "@/tests/support/backend";
import { draw, type Drawn } from "@/tests/support/documents";
import type { Json } from "@/tests/support/rest";
import { drawRespond, runsOf, until } from "@/tests/support/runs";
import { startRemote } from "@/tests/support/stand-ins/remote";

// Takes registrations and events as Inngest does, and calls no function: each test does that itself.
const inngest = await startRemote(({ method, path, body }) => {
  if (method === "POST" && path.startsWith("/e/")) return { body: { status: 200, ids: body.map(String) } };
  if (method === "POST" && path.startsWith("/fn/register")) return { body: { ok: true, modified: true } };
  return { status: 404 };
});
afterAll(() => inngest.close());

const backend = useBackend({ PORTICO_ENGINE: "inngest", INNGEST_DEV: inngest.url });

function eventsOf(run: string, name: string): Json[] {
  const events = inngest.requests.filter(({ path }) => path.startsWith("/e/")).flatMap(({ body }) => body);
  return events.filter((event) => event.name === name && event.data.runId === run);
}

/** One call of the function, as Inngest's executor makes it: with the finished steps, and maybe the one to run. */
async function invoke(event: Json, finished: Record<string, Json> = {}, step?: string): Promise<Json> {
  const idOf = (name: string) => hash("sha1", name, "hex");
  const steps = Object.fromEntries(Object.entries(finished).map(([name, state]) => [idOf(name), state]));
  const stack = { stack: Object.keys(steps), current: Object.keys(steps).length };
  const body = JSON.stringify({
    version: 2,
    event,
    events: [event],
    steps,
    ctx: { run_id: "run", attempt: 0, stack },
  });
  const url = new URL(
    `/api/inngest?fnId=portico-follow-run&stepId=${step ? idOf(step) : "step"}`,
    backend.url,
  );
  const headers = { host: url.host, "content-type": "application/json" };
  return (await host().engine.serve!(new Request(url, { method: "POST", headers, body }))).json();
}

async function started(next: Drawn) {
  const cabinet = await backend.createCabinet();
  const runs = runsOf(cabinet.api);
  const run = await (await runs.publish(next)).start({ text: "a customer's words" });
  return { runs, run, cabinet, event: await until(() => eventsOf(run, "portico/run.started")[0]) };
}

const approval = draw("ask", "approval", { question: "Go?" }, { approved: drawRespond("done") });
const parked = { "advance 0": { data: "wait" } };

test("Portico registers its function, with concurrency keyed by cabinet", async () => {
  const { body } = await until(() => inngest.requests.find(({ path }) => path.startsWith("/fn/register")));
  expect(body.url).toBe(`${backend.url}/api/inngest`);
  expect(body.functions).toMatchObject([{ concurrency: { key: "event.data.cabinetId" } }]);
});

test("an accepted run stays queued until its function walks it, and Inngest sees only ids", async () => {
  const { runs, run, cabinet, event } = await started(drawRespond("{{ input.body.text }}"));
  expect(event.data).toEqual({ runId: run, cabinetId: cabinet.id });
  expect((await runs.read(run)).status).toBe("queued");

  expect(await invoke(event)).toMatchObject([{ op: "StepRun", data: "stop" }]);
  expect(await runs.read(run)).toMatchObject({ status: "succeeded", output: "a customer's words" });
});

test("the function parks a waiting run, waits for its event, and then finishes it", async () => {
  const { runs, run, event } = await started(approval);
  expect(await invoke(event)).toMatchObject([{ data: "wait" }]);
  expect(await invoke(event, parked)).toMatchObject([
    { op: "WaitForEvent", name: "portico/run.woken" },
    { op: "StepPlanned", name: "look 0" },
  ]);
  expect(await invoke(event, parked, "look 0")).toMatchObject([{ op: "StepRun", name: "look 0" }]);
  expect(eventsOf(run, "portico/run.woken")).toEqual([]);

  await runs.api.post(`/approvals/${(await runs.approvalOf(run)).id}`, { decision: "approved" });
  const woken = await until(() => eventsOf(run, "portico/run.woken")[0]);
  await invoke(event, { ...parked, "look 0": { data: null }, "wait 0": woken }, "advance 1");
  expect(await runs.read(run)).toMatchObject({ status: "succeeded", output: "done" });
});

test("a wake-up that came before the wait was armed is sent again", async () => {
  const { runs, run, event } = await started(approval);
  await invoke(event);
  await runs.api.post(`/approvals/${(await runs.approvalOf(run)).id}`, { decision: "approved" });
  await until(() => eventsOf(run, "portico/run.woken").length === 1);

  await invoke(event, parked, "look 0");
  expect(eventsOf(run, "portico/run.woken")).toHaveLength(2);
});

test("a function that has used its steps hands its run to a fresh one", async () => {
  const { event } = await started(approval);
  const rounds = Array.from({ length: ROUNDS }, (_, round) => [`advance ${round}`, { data: "advance" }]);
  expect(await invoke(event, Object.fromEntries(rounds))).toMatchObject([
    { op: "StepRun", displayName: "hand over" },
  ]);
  expect(eventsOf(event.data.runId, "portico/run.started").length).toBeGreaterThan(1);
});

test("a run whose event was lost gets another", async () => {
  const { run } = await started(drawRespond(1));
  await expect.poll(() => eventsOf(run, "portico/run.started").length).toBeGreaterThan(1);
});
