import { test } from "vitest";
import { draw, drawSet } from "../support/documents";
import { callHook } from "../support/rest";
import { drawCall, drawRespond, heldRemote, remoteFor, stepsOf, until } from "../support/runs";
import type { Subject } from "./subject";

export function flow(subject: Subject): void {
  test("a sync caller gets the first respond, while the run goes on", async ({ expect, onTestFinished }) => {
    const remote = await heldRemote(onTestFinished);
    const rest = drawCall("slow", `${remote.url}/held`, {}, { next: drawRespond("second", "late") });
    const pipeline = await subject.runs.publish(draw("first", "respond", { body: "first" }, { next: rest }), {
      reply: "sync",
    });

    const reply = await callHook(pipeline.url);
    expect(reply.body).toBe("first");
    remote.release();
    expect((await subject.runs.reaches(reply.headers.get("portico-run")!, "succeeded")).output).toBe("first");
  });

  test("the children of one output run in order", async ({ expect, onTestFinished }) => {
    const remote = await remoteFor(onTestFinished);
    await subject.runs.run(["a", "b", "c"].map((id) => drawCall(id, `${remote.url}/${id}`)));
    expect(remote.requests.map(({ path }) => path)).toEqual(["/a", "/b", "/c"]);
  });

  test("a router's branches meet at done, with the keys of the route taken", async ({ expect }) => {
    const routes = [{ name: "large", when: "input.body.n > 10" }];
    const pipeline = await subject.runs.publish(
      draw(
        "size",
        "router",
        { routes },
        {
          large: drawSet("a", { size: "large" }),
          otherwise: drawSet("b", { size: "small" }),
          done: drawRespond("{{ exchange.size }}"),
        },
      ),
      { reply: "sync" },
    );
    expect((await callHook(pipeline.url, { n: 11 })).body).toBe("large");
    expect((await callHook(pipeline.url, { n: 10 })).body).toBe("small");
  });

  test("nested loops each have their own item, and an empty list still reaches done", async ({ expect }) => {
    const inner = draw(
      "lines",
      "foreach",
      { items: "exchange.item", collect: "exchange.double", output: "exchange.row" },
      {
        body: drawSet("twice", { double: "{{ exchange.item * 2 }}" }),
        done: drawSet("whole", { result: { of: "{{ exchange.item }}", row: "{{ exchange.row }}" } }),
      },
    );
    const outer = draw(
      "rows",
      "foreach",
      { items: "input.body", collect: "exchange.result", output: "exchange.all" },
      {
        body: inner,
        done: drawRespond("{{ exchange.all }}"),
      },
    );
    const run = await subject.runs.run(outer, [[1, 2], [], [3]]);

    expect(run.output).toEqual([
      { of: [1, 2], row: [2, 4] },
      { of: [], row: [] },
      { of: [3], row: [6] },
    ]);
    expect(stepsOf(run, "twice").map(({ place }) => place)).toEqual([
      "rows:0/lines:0",
      "rows:0/lines:1",
      "rows:2/lines:0",
    ]);
  });

  test("items taken at once are collected in their order, and no more run than allowed", async ({
    expect,
    onTestFinished,
  }) => {
    const held: (() => void)[] = [];
    const remote = await remoteFor(onTestFinished, async ({ body }) => {
      if (body.n < 3) await new Promise<void>((release) => held.push(release));
      return { body };
    });
    const config = {
      items: "input.body",
      concurrency: 3,
      collect: "exchange.echo.body.n",
      output: "exchange.all",
    };
    const pipeline = await subject.runs.publish(
      draw("each", "foreach", config, {
        body: drawCall("echo", remote.url, { body: { n: "{{ exchange.item }}" } }),
        done: drawRespond("{{ exchange.all }}"),
      }),
    );
    const run = await pipeline.start([0, 1, 2, 3, 4]);

    await until(() => held.length === 3);
    expect(remote.requests).toHaveLength(3);
    held.pop()!();
    await until(() => remote.requests.length === 5);
    for (const release of held.reverse()) release();
    expect((await subject.runs.reaches(run, "succeeded")).output).toEqual([0, 1, 2, 3, 4]);
    expect(new Set(remote.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(5);
  });

  test("a loop takes 10,000 items, and names its limit at one more", async ({ expect }) => {
    const loop = draw(
      "each",
      "foreach",
      { items: "input.body", collect: "exchange.n", output: "exchange.all" },
      {
        body: drawSet("add", { n: "{{ exchange.item + 1 }}" }),
        done: drawRespond("{{ sum(exchange.all) }}"),
      },
    );
    const pipeline = await subject.runs.publish(loop, { reply: "sync" });

    expect((await callHook(pipeline.url, Array(10_000).fill(1))).body).toBe(20_000);
    const run = await subject.runs.reaches(await pipeline.start(Array(10_001).fill(1)), "failed");
    expect(run.error).toMatchObject({
      code: "loop_limit",
      node: "each",
      message: expect.stringContaining("10,000"),
    });
  });

  test("a loop over something that isn't a list says so", async ({ expect }) => {
    const loop = draw("each", "foreach", { items: "input.body.items" }, { body: drawSet("a", { n: 1 }) });
    const run = await subject.runs.run(loop, { items: "abc" }, "failed");
    expect(run.error).toMatchObject({ code: "type_mismatch", message: expect.stringMatching(/list.*text/) });
  });

  test("repeat pages through an API, and fails at its most turns", async ({ expect, onTestFinished }) => {
    const remote = await remoteFor(onTestFinished, ({ body }) => ({
      body: { rows: [body.page], next: body.page + 1 },
    }));
    const config = {
      initial: 1,
      until: "exchange.state == input.body.last",
      advance: "exchange.page.body.next",
      collect: "exchange.page.body.rows",
      output: "exchange.pages",
      max: 4,
    };
    const pipeline = await subject.runs.publish(
      draw("pages", "repeat", config, {
        body: drawCall("page", remote.url, { body: { page: "{{ exchange.state }}" } }),
        done: drawRespond("{{ flatten(exchange.pages) }}"),
      }),
    );

    expect((await subject.runs.reaches(await pipeline.start({ last: 4 }), "succeeded")).output).toEqual([
      1, 2, 3, 4,
    ]);
    const endless = await subject.runs.reaches(await pipeline.start({ last: 5 }), "failed");
    expect(endless.error).toMatchObject({ code: "loop_limit", message: expect.stringContaining("4 turns") });
  });

  test.for(["a", "b"])(
    "done has every branch's keys when %s ends last",
    async (slow, { expect, onTestFinished }) => {
      const remote = await heldRemote(onTestFinished);
      const branch = (id: string) =>
        drawCall(
          id,
          `${remote.url}/${id === slow ? "held" : "quick"}`,
          { body: { id } },
          {
            next: drawCall(`${id}_after`, `${remote.url}/after-${id}`),
          },
        );
      const pipeline = await subject.runs.publish(
        draw(
          "both",
          "parallel",
          {},
          {
            branches: [branch("a"), branch("b")],
            done: drawRespond("{{ exchange.a.body.id + exchange.b.body.id }}"),
          },
        ),
      );
      const id = await pipeline.start();

      await remote.got(`/after-${slow === "a" ? "b" : "a"}`);
      expect(stepsOf(await subject.runs.read(id), "answer")).toEqual([]);
      remote.release();
      const run = await subject.runs.reaches(id, "succeeded");
      expect(run.output).toBe("ab");
      expect(stepsOf(run, "answer")).toHaveLength(1);
    },
  );

  test("a failure names its node, its branch and its turn, and ends the branches that wait", async ({
    expect,
  }) => {
    const loop = draw(
      "each",
      "foreach",
      { items: "input.body" },
      { body: drawSet("read", { n: "{{ exchange.item.n }}" }) },
    );
    const run = await subject.runs.run(
      draw(
        "both",
        "parallel",
        {},
        { branches: [draw("long", "wait", { seconds: 3600 }), loop], done: drawRespond("no") },
      ),
      [{ n: 1 }, {}],
      "failed",
    );

    expect(run.error.node).toBe("read");
    expect(run.error.message).toMatch(
      /^"read" failed in turn 2 of "each", in branch "each" of "both"\. .*exchange\.item\.n/,
    );
    expect(stepsOf(run, "long")[0].error.code).toBe("interrupted");
    expect(run.output).toBeNull();
  });

  test("a chain of 2,000 nodes runs", async ({ expect }) => {
    let chain = drawRespond("{{ exchange.n }}");
    for (let index = 1997; index > 0; index--)
      chain = drawSet(`add${index}`, { n: "{{ exchange.n + 1 }}" }, chain);
    expect((await subject.runs.run(drawSet("zero", { n: 0 }, chain))).output).toBe(1997);
  });

  test("a run in flight stays on its version", async ({ expect }) => {
    const { api } = subject.runs;
    const pipeline = await subject.runs.publish(
      draw("ask", "approval", { question: "Go?" }, { approved: drawRespond("old") }),
    );
    const run = await pipeline.start();
    const approval = await subject.runs.approvalOf(run);

    const { document, revision } = await api.get(`/pipelines/${pipeline.id}`);
    document.nodes.at(-1).config.body = "new";
    await api.put(`/pipelines/${pipeline.id}/draft`, { document, revision });
    await api.post(`/pipelines/${pipeline.id}/publish`, { message: "Changed" });
    await api.post(`/approvals/${approval.id}`, { decision: "approved" });
    expect(await subject.runs.reaches(run, "succeeded")).toMatchObject({ version: 1, output: "old" });
  });
}
