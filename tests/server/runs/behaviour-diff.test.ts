import { sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { db } from "@/db/client";
import type { ValueObject } from "@/server/expressions/value";
import { drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { ordersDocument, saveDraft } from "@/tests/support/behaviour";
import { chatDocument, drawChannel, visitorAt } from "@/tests/support/customers";
import { documentOf, draw, drawSet, drawStart, type Drawn } from "@/tests/support/documents";
import { payloads, publishablePipelines } from "@/tests/support/generated-pipelines";
import { callHook, restClient, type Json, type RestClient } from "@/tests/support/rest";
import { drawCall, drawRespond, remoteFor, runsOf, until } from "@/tests/support/runs";

const backend = useBackend();

type Tree = Drawn | Drawn[];

/** It echoes the body. Under /fail it refuses, and under /slow it takes its time. */
function echo() {
  return remoteFor(undefined, async ({ path, body }) => {
    if (path === "/slow") await new Promise((resolve) => setTimeout(resolve, 150));
    return { status: path === "/fail" ? 400 : 200, body: body || {} };
  });
}

async function send(api: RestClient, url: string, body: unknown): Promise<string> {
  const id = (await callHook(url, body)).headers.get("portico-run") ?? "";
  await until(async () => !["queued", "running"].includes((await api.get(`/runs/${id}`)).status));
  return id;
}

/** Publishes a tree, and runs it once for each body. */
async function afterRuns(tree: Tree, bodies: unknown[] = [{ n: 1 }], given?: RestClient) {
  const api = given ?? (await backend.createCabinet()).api;
  const { id, url } = await publishAgents(api, documentOf(drawStart(tree)));
  const runs: string[] = [];
  for (const body of bodies) runs.push(await send(api, url, body));
  const diff = (changed?: Tree, webhook?: ValueObject): Promise<Json> =>
    api.post(`/pipelines/${id}/behaviour-diff`, {
      document: changed && documentOf(drawStart(changed, webhook)),
    });
  return { api, id, url, runs, diff, says: async (changed?: Tree) => (await diff(changed)).summary };
}

const SAME = "The one recent run behaves the same.";
const differs = (how: string) => `The one recent run behaves differently; 1 ${how}.`;
const filter = (when: string, next: Tree, id = "gate") => draw(id, "filter", { when }, { next });

test("after 50 runs and a changed threshold, it names exactly those that go another way", async () => {
  const { api } = await backend.createCabinet();
  const remote = await echo();
  const { id, url } = await api.publish(ordersDocument(remote.url, 100));
  const totals = Array.from({ length: 50 }, (_, index) => 4 * (index + 1));
  const runs = await Promise.all(totals.map((total) => send(api, url, { total })));
  const diff = (input = {}) => api.post(`/pipelines/${id}/behaviour-diff`, input);
  const stored = async () =>
    (
      await db().execute(
        sql`select (select count(*) from runs) + (select count(*) from versions) + (select count(*) from journal) as count`,
      )
    ).rows;
  expect(await diff()).toMatchObject({
    same: 50,
    different: 0,
    undecided: 0,
    runs: [],
    summary: "All 50 behave the same.",
  });

  await saveDraft(api, id, ordersDocument(remote.url, 88));
  const before = await stored();
  const result = await diff();
  expect(result).toMatchObject({
    same: 47,
    different: 3,
    undecided: 0,
    groups: [{ kind: "route", at: "Order size" }],
  });
  expect(result.summary).toBe("47 of 50 behave the same; 3 now take route `review`.");
  expect(result.runs.map((run: Json) => run.id).sort()).toEqual(runs.slice(22, 25).sort());

  const compared = await api.post(`/runs/${runs[22]}/compare`);
  expect(compared.before).toMatchObject({ parts: { node: "size" }, answer: { body: { review: false } } });
  expect(compared.after).toMatchObject({ parts: { node: "size" }, answer: { body: { review: true } } });
  expect(remote.requests).toHaveLength(50);
  expect(await stored()).toEqual(before);

  const first = await diff({ limit: 3, seconds: 0 });
  const rest = await diff({ limit: first.left, cursor: first.next });
  expect([first.same + first.different, first.left, rest.same + rest.different, rest.next]).toEqual([
    1,
    2,
    2,
    undefined,
  ]);
});

describe("it tells", () => {
  test("another request, a new one and one that is gone, but not a node that was drawn again", async () => {
    const { url, requests } = await echo();
    const call = (id: string, n: string) => drawCall(id, url, { body: { n } });
    const { diff, says } = await afterRuns(call("call", "{{ input.body.n }}"));
    expect((await diff(call("call", "{{ input.body.n * 2 }}"))).runs).toMatchObject([
      { kind: "request", phrase: "now send another request", detail: "`body.n`: 1 → 2" },
    ]);
    expect(await says([call("call", "{{ input.body.n }}"), call("more", "x")])).toBe(
      differs("now sends a new request"),
    );
    expect(await says(drawSet("idle", { x: 1 }))).toBe(differs("no longer sends a request"));
    expect((await diff(call("again", "{{ input.body.n }}"))).different).toBe(0);
    expect(requests).toHaveLength(1);
  });

  test("another answer from a change that shows nowhere", async () => {
    const { diff, says } = await afterRuns(drawRespond({ n: "{{ input.body.n }}" }));
    expect((await diff(drawRespond({ n: 5 }))).runs).toMatchObject([
      { kind: "answer", detail: "`body.n`: 1 → 5" },
    ]);
    expect(
      await says(drawSet("copy", { n: 1 }, filter("true", drawRespond({ n: "{{ exchange.n }}" }, "other")))),
    ).toBe(SAME);
    expect(await says(filter("input.body.n > 5", drawRespond({ n: 1 })))).toBe(
      differs("now takes route `else`"),
    );
  });

  test("a new failure, also beyond another route, and one that is gone", async () => {
    const [name, size] = [drawRespond("{{ input.body.name }}"), drawRespond("{{ input.body.size }}")];
    const { diff, runs } = await afterRuns(name, [{ name: "a" }, { size: 2 }]);
    expect((await diff(size)).groups).toMatchObject([
      { kind: "new_failure", runs: [runs[0]] },
      { kind: "failure_gone", runs: [runs[1]] },
    ]);
    const gated = await afterRuns(filter("false", size));
    expect(await gated.says(filter("true", size))).toBe(differs("now fails"));
  });

  test("a payload that the receiver would now refuse", async () => {
    const { diff } = await afterRuns(drawRespond(1));
    const { runs } = await diff(drawRespond(1), { shape: { type: "object", required: ["email"] } });
    expect(runs).toMatchObject([
      { kind: "new_failure", phrase: "now get refused", detail: expect.stringContaining("email") },
    ]);
  });

  test("a renamed route from another one", async () => {
    const router = (name: string) =>
      draw("pick", "router", { routes: [{ name, when: "true" }] }, { [name]: drawRespond(1) });
    expect(await (await afterRuns(router("big"))).says(router("large"))).toBe(SAME);
  });

  test("the turn of a loop in which a run parts", async () => {
    const { url } = await echo();
    const loop = (above: number) =>
      draw(
        "each",
        "foreach",
        { items: "[1, 5, 9]" },
        { body: filter(`exchange.item > ${above}`, drawCall("call", url)) },
      );
    const { api, runs } = await afterRuns(loop(6));
    const { after } = await api.post(`/runs/${runs[0]}/compare`, {
      document: documentOf(drawStart(loop(2))),
    });
    expect(after.parts).toEqual({ node: "gate", place: "each:1" });
  });

  test("a change to the parallel branch that really answered", async () => {
    const { url } = await echo();
    const race = (fast: string) =>
      draw(
        "both",
        "parallel",
        {},
        {
          branches: [
            drawCall("slow", `${url}/slow`, {}, { next: drawRespond("slow", "late") }),
            drawRespond(fast),
          ],
        },
      );
    expect(await (await afterRuns(race("fast"))).says(race("quick"))).toBe(
      differs("now gives another answer"),
    );
  });

  test("what a waiting run decides from what it doesn't", async () => {
    const asking = (above: number, refused: string) =>
      filter(
        `input.body.n > ${above}`,
        draw(
          "ask",
          "approval",
          { question: "Go?" },
          { approved: drawRespond("yes"), rejected: drawRespond(refused, "refuse") },
        ),
      );
    const { says } = await afterRuns(asking(0, "no"));
    expect(await says(asking(-1, "no"))).toBe(SAME);
    expect(await says(asking(1, "no"))).toBe(differs("now takes route `else`"));
    expect(await says(asking(0, "never"))).toBe(
      "The one recent run is undecided; 1 depends on an answer that wasn't recorded.",
    );
  });
});

describe("an unchanged draft behaves the same", () => {
  test("with the time, waits, loops, failures, sub-pipelines, and runs of an older version", async () => {
    const { api } = await backend.createCabinet();
    const { url, requests } = await echo();
    const helper = await runsOf(api).publishHelper(drawRespond("{{ now() }}"));
    const timed = { body: { at: "{{ now() }}", began: "{{ input.time }}" } };
    const tree = (...more: Drawn[]) => [
      draw("pause", "wait", { seconds: 0.05 }, { next: drawCall("timed", url, timed) }),
      draw(
        "each",
        "foreach",
        { items: "[1, 2, 3]", concurrency: 3 },
        { body: drawCall("inner", url, timed) },
      ),
      draw(
        "help",
        "subpipeline",
        { pipeline: helper.id, payload: "{{ now() }}", output: "exchange.help" },
        { next: drawRespond("{{ exchange.help }}") },
      ),
      ...more,
      draw(
        "both",
        "parallel",
        {},
        {
          branches: [
            drawCall("slow", `${url}/slow`),
            filter("input.body.n > 1", drawCall("bad", `${url}/fail`)),
          ],
        },
      ),
    ];
    const { id, runs, says } = await afterRuns(tree(), [{ n: 1 }, { n: 2 }], api);
    await runsOf(api).reaches(runs[0] ?? "", "succeeded");
    await runsOf(api).reaches(runs[1] ?? "", "failed");
    const sent = requests.length;
    expect(await says()).toBe("All 2 behave the same.");

    const [, second] = (await api.get(`/runs/${runs[0]}`)).steps.filter(
      (step: Json) => step.node === "inner",
    );
    const { before } = await api.post(`/runs/${runs[0]}/compare`);
    const replayed = before.steps.find((step: Json) => step.place === second.place);
    expect(replayed.calls[0].request).toEqual(second.calls[0].request);

    const added = drawCall(
      "added",
      url,
      {},
      { next: filter("exchange.added.body.ok", drawCall("later", url), "new") },
    );
    await saveDraft(api, id, documentOf(drawStart(tree(added))));
    await api.post(`/pipelines/${id}/publish`, { message: "Adds a call that no run has made" });
    expect(await says()).toBe("All 2 behave the same.");
    expect(requests).toHaveLength(sent);
  });

  test("for any pipeline, and its replay ends as the run did", async () => {
    const { api } = await backend.createCabinet();
    const { url } = await echo();
    await fc.assert(
      fc.asyncProperty(publishablePipelines({ url }), payloads, async (document, payload) => {
        const pipeline = await api.publish(document);
        const id = (await callHook(pipeline.url, payload)).headers.get("portico-run");
        const { status } = await until(async () => {
          const run = await api.get(`/runs/${id}`);
          return run.endedAt && run;
        });
        const { finding, after } = await api.post(`/runs/${id}/compare`);
        expect([finding, after.status]).toEqual([undefined, status]);
      }),
      { seed: 8, numRuns: 15, endOnFailure: true },
    );
  });
});

describe("with an agent", () => {
  async function classifier() {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api, ({ system, input }) =>
      input.includes("money") || (system.includes("generous") && input.includes("broken"))
        ? "refund"
        : "other",
    );
    const routes = [{ name: "refund", when: "exchange.agent == 'refund'" }];
    const router = draw(
      "pick",
      "router",
      { routes },
      { refund: drawRespond("refunded"), otherwise: drawRespond("thanks", "thank") },
    );
    const config = { model: model.id, input: "{{ input.body }}", choices: ["refund", "other"] };
    const made = await afterRuns(
      { ...drawAgent("agent", config, { next: router }), sample: "refund" },
      ["money back", "it is broken", "hello"],
      api,
    );
    const [mission] = (await api.get(`/pipelines/${made.id}/missions`)).items;
    return { ...made, model, reword: () => api.patch(`/missions/${mission.id}`, { text: "Be generous." }) };
  }

  test("a changed prompt leaves runs undecided, until the builder has the model asked", async () => {
    const { api, model, runs, diff, says, reword } = await classifier();
    expect(await says()).toBe("All 3 behave the same.");

    await reword();
    expect(await diff()).toMatchObject({
      same: 0,
      different: 0,
      undecided: 3,
      summary: "All 3 are undecided; 3 need a live model call.",
    });
    expect(model.asked).toHaveLength(3);

    const phrases = [];
    for (const run of runs)
      phrases.push((await api.post(`/runs/${run}/compare`, { live: true })).finding?.phrase);
    expect(phrases).toEqual([undefined, "now take route `refund`", undefined]);
    expect(model.asked).toHaveLength(6);
  });

  test("runs of an older prompt are the same on an unchanged draft, and the model is asked once for both sides", async () => {
    const { api, id, model, runs, says, reword } = await classifier();
    await reword();
    await api.post(`/pipelines/${id}/publish`, { message: "More generous" });
    expect(await says()).toBe("All 3 behave the same.");
    expect((await api.post(`/runs/${runs[1]}/compare`, { live: true })).finding).toBeUndefined();
    expect(model.asked).toHaveLength(4);
  });

  test("a conversation with memory and tools is the same, and a reworded reply is another message", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(
      api,
      ({ results }) => results[0] ?? { calls: [{ name: "time", input: {} }] },
    );
    const config = { model: model.id, tools: [{ kind: "time", name: "time" }] };
    const bot = chatDocument(drawAgent("agent", config, { next: drawChannel("{{ exchange.agent }}") }));
    const { id, url } = await publishAgents(api, bot);
    const visitor = visitorAt(url);
    for (const text of ["What time is it?", "And now?"]) await visitor.send(text);
    await until(async () => (await runsOf(api).list(id)).every(({ endedAt }) => endedAt));
    const diff = async () => (await api.post(`/pipelines/${id}/behaviour-diff`)).summary;
    expect(await diff()).toBe("All 2 behave the same.");

    const { document } = await api.get(`/pipelines/${id}`);
    document.nodes.at(-1).config.text = "It is {{ exchange.agent }}";
    await saveDraft(api, id, document);
    expect(await diff()).toBe("All 2 behave differently; 2 now send another message.");
    expect([model.asked.length, (await visitor.texts()).length]).toEqual([4, 4]);
  });

  test("a key that may only read can't spend tokens", async () => {
    const { api, runs } = await classifier();
    const { key } = await api.post("/api-keys", { name: "Reader", scope: "read" });
    const reader = restClient(backend.url, key);
    expect((await reader.request("POST", `/runs/${runs[0]}/compare`, {})).status).toBe(200);
    expect((await reader.request("POST", `/runs/${runs[0]}/compare`, { live: true })).status).toBe(403);
  });
});

test("it says so when there is nothing to compare, or the draft can't run", async () => {
  const { api, diff, says } = await afterRuns(drawRespond(1), []);
  expect(await says()).toBe("There are no real runs to replay yet.");
  await expect(diff(drawRespond("{{ exchange.nothing }}"))).rejects.toThrow("not_runnable");
  const { id } = await api.post("/pipelines", { name: "New" });
  expect(await api.post(`/pipelines/${id}/behaviour-diff`)).toMatchObject({
    same: 0,
    different: 0,
    undecided: 0,
    runs: [],
  });
});
