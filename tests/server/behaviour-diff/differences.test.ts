import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { useBackend } from "@/tests/support/backend";
import { ordersDocument } from "@/tests/support/behaviour";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import type { Json } from "@/tests/support/rest";
import { drawCall, drawRespond } from "@/tests/support/runs";
import { afterRuns, differs, echo, filter, SAME, send, type Tree } from "./past-runs";

const backend = useBackend();

async function ran(tree: Tree, bodies?: unknown[]) {
  return afterRuns((await backend.createCabinet()).api, tree, bodies);
}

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

  await api.saveDraft(id, ordersDocument(remote.url, 88));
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
    const { diff, says } = await ran(call("call", "{{ input.body.n }}"));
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
    const { diff, says } = await ran(drawRespond({ n: "{{ input.body.n }}" }));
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
    const { diff, runs } = await ran(name, [{ name: "a" }, { size: 2 }]);
    expect((await diff(size)).groups).toMatchObject([
      { kind: "new_failure", runs: [runs[0]] },
      { kind: "failure_gone", runs: [runs[1]] },
    ]);
    const gated = await ran(filter("false", size));
    expect(await gated.says(filter("true", size))).toBe(differs("now fails"));
  });

  test("a payload that the receiver would now refuse", async () => {
    const { diff } = await ran(drawRespond(1));
    const { runs } = await diff(drawRespond(1), { shape: { type: "object", required: ["email"] } });
    expect(runs).toMatchObject([
      { kind: "new_failure", phrase: "now get refused", detail: expect.stringContaining("email") },
    ]);
  });

  test("a renamed route from another one", async () => {
    const router = (name: string) =>
      draw("pick", "router", { routes: [{ name, when: "true" }] }, { [name]: drawRespond(1) });
    expect(await (await ran(router("big"))).says(router("large"))).toBe(SAME);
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
    const { api, runs } = await ran(loop(6));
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
    expect(await (await ran(race("fast"))).says(race("quick"))).toBe(differs("now gives another answer"));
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
    const { says } = await ran(asking(0, "no"));
    expect(await says(asking(-1, "no"))).toBe(SAME);
    expect(await says(asking(1, "no"))).toBe(differs("now takes route `else`"));
    expect(await says(asking(0, "never"))).toBe(
      "The one recent run is undecided; 1 depends on an answer that wasn't recorded.",
    );
  });
});

test("it says so when there is nothing to compare, or the draft can't run", async () => {
  const { api, diff, says } = await ran(drawRespond(1), []);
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
