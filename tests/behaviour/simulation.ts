import { test } from "vitest";
import { draw, drawSet } from "../support/documents";
import type { Json } from "../support/rest";
import { drawCall, drawRespond, remoteFor, stepsOf } from "../support/runs";
import { drawSub } from "./sub-pipelines";
import type { Subject } from "./subject";

export function simulation(subject: Subject): void {
  async function started(path: string, body: object, status = "succeeded"): Promise<Json> {
    return subject.runs.reaches((await subject.runs.api.post(path, body)).run, status);
  }
  const simulate = (id: string, payload: unknown, status?: string) =>
    started(`/pipelines/${id}/test`, { payload, mode: "simulation" }, status);

  test("a simulation makes no outbound call, waits for nothing, and walks the whole tree", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished);
    const helper = await subject.runs.publishHelper(
      drawCall("inner", remote.url, {}, { next: drawRespond("{{ exchange.inner.body.n }}") }),
    );
    const rows = draw(
      "rows",
      "foreach",
      { items: "exchange.call.body.rows" },
      {
        body: drawCall("row", `${remote.url}/{{ exchange.item.id }}`),
        done: drawSub(
          helper.id,
          {},
          { next: drawRespond({ known: "{{ input.body.n }}", guessed: "{{ exchange.result + 1 }}" }) },
        ),
      },
    );
    const ask = draw(
      "ask",
      "approval",
      { question: "Go?" },
      { approved: draw("long", "wait", { seconds: 3600 }, { next: rows }) },
    );
    const pipeline = await subject.runs.publish(
      drawCall("call", remote.url, { body: { n: "{{ input.body.n }}" } }, { next: ask }),
    );
    const run = await simulate(pipeline.id, { n: 5 });

    expect(remote.requests).toEqual([]);
    expect(run.steps.map(({ node, status }: Json) => `${node} ${status}`)).toEqual([
      "start succeeded",
      "call skipped",
      "ask skipped",
      "long skipped",
      "rows succeeded",
      "row skipped",
      "sub succeeded",
      "answer succeeded",
    ]);
    expect(run.output).toEqual({ known: 5, guessed: null });
    expect(stepsOf(run, "call")[0].calls[0].request).toMatchObject({ url: remote.url, body: { n: 5 } });
    expect((await subject.runs.read(stepsOf(run, "sub")[0].calls[0].child)).mode).toBe("simulation");
  });

  test("what a loop collects from a placeholder is one too", async ({ expect }) => {
    const pages = draw(
      "pages",
      "repeat",
      { until: "!exchange.page.body.more", collect: "exchange.page.body.orders", output: "exchange.pages" },
      {
        body: drawCall("page", "https://example.com"),
        done: drawSet("total", { total: "{{ sum(flatten(exchange.pages).map(order, order.total)) }}" }),
      },
    );
    const run = await simulate((await subject.runs.publish(pages)).id, {});
    expect(stepsOf(run, "total")).toMatchObject([{ status: "succeeded" }]);
  });

  test("a mistake that has nothing to do with a placeholder still fails a simulation", async ({ expect }) => {
    const call = drawCall(
      "call",
      "https://example.com",
      {},
      { next: drawSet("read", { n: "{{ input.body.missing }}" }) },
    );
    expect((await simulate((await subject.runs.publish(call)).id, {}, "failed")).error.node).toBe("read");
  });

  test("a skipped step takes its pinned sample, and in a replay what was recorded", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished, () => ({ body: { n: 10 } }));
    const call = drawCall(
      "call",
      remote.url,
      {},
      { next: drawRespond("{{ exchange.call.body.n + input.body.add }}") },
    );
    const pipeline = await subject.runs.publish({
      ...call,
      sample: { status: 200, headers: {}, body: { n: 100 } },
    });
    expect((await simulate(pipeline.id, { add: 1 })).output).toBe(101);

    const real = await subject.runs.reaches(await pipeline.start({ add: 1 }), "succeeded");
    const replay = await started(`/runs/${real.id}/replay`, { mode: "simulation", payload: { add: 2 } });
    expect(replay).toMatchObject({ output: 12, mode: "simulation", replayOf: real.id });
    expect(remote.requests).toHaveLength(1);

    expect((await started(`/runs/${real.id}/replay`, { mode: "real" })).output).toBe(11);
    const [first, second] = remote.requests.map(({ headers }) => headers["idempotency-key"]);
    expect(second).not.toBe(first);
  });

  test("a recorded failure is replayed as a failure", async ({ expect, onTestFinished }) => {
    const remote = await remoteFor(onTestFinished, () => ({ status: 403 }));
    const real = await subject.runs.run(drawCall("call", remote.url), {}, "failed");
    expect((await started(`/runs/${real.id}/replay`, { mode: "simulation" }, "failed")).error).toEqual(
      real.error,
    );
    expect(remote.requests).toHaveLength(1);
  });

  test("a test runs the draft by choice, and a replay the run's own version", async ({ expect }) => {
    const { api } = subject.runs;
    const pipeline = await subject.runs.publish(drawRespond("old"));
    const first = await pipeline.start();
    const { document, revision } = await api.get(`/pipelines/${pipeline.id}`);
    document.nodes.at(-1).config.body = "new";
    await api.put(`/pipelines/${pipeline.id}/draft`, { document, revision });

    const path = `/pipelines/${pipeline.id}/test`;
    expect(await started(path, { payload: {}, mode: "real" })).toMatchObject({ output: "old", version: 1 });
    expect(await started(path, { payload: {}, mode: "real", version: "draft" })).toMatchObject({
      output: "new",
      version: null,
    });
    await api.post(`/pipelines/${pipeline.id}/publish`, { message: "Changed" });
    expect((await started(`/runs/${first}/replay`, { mode: "real" })).output).toBe("new");
    expect((await started(`/runs/${first}/replay`, { mode: "real", version: "own" })).output).toBe("old");
  });
}
