import { test } from "vitest";
import { documentOf, draw, drawSet, type Under } from "../support/documents";
import type { ValueObject } from "@/server/expressions/value";
import { drawReceiver, drawRespond, stepsOf, until } from "../support/runs";
import type { Subject } from "./subject";

const answer = { next: drawRespond("{{ exchange.result }}") };

export function drawSub(pipeline: string, config: ValueObject = {}, under: Under = answer) {
  return draw(
    "sub",
    "subpipeline",
    { pipeline, payload: "{{ input.body }}", output: "exchange.result", ...config },
    under,
  );
}

export function subPipelines(subject: Subject): void {
  test("each caller gets its own call's output, also when the helper waits", async ({ expect }) => {
    const helper = await subject.runs.publishHelper(
      draw("pause", "wait", { seconds: 0.05 }, { next: drawRespond("{{ input.body.n + 1 }}") }),
    );
    const pipeline = await subject.runs.publish(drawSub(helper.id));
    const runs = await Promise.all(
      [1, 2, 3, 4].map(async (n) => subject.runs.reaches(await pipeline.start({ n }), "succeeded")),
    );

    expect(runs.map(({ output }) => output)).toEqual([2, 3, 4, 5]);
    const child = await subject.runs.read(stepsOf(runs[0], "sub")[0].calls[0].child);
    expect(child).toMatchObject({ parent: runs[0].id, output: 2, input: { entry_kind: "subpipeline" } });
  });

  test("the helper's failure is its caller's", async ({ expect }) => {
    const helper = await subject.runs.publishHelper(drawSet("read", { n: "{{ input.body.missing }}" }));
    const run = await subject.runs.run(
      drawSub(helper.id, {}, { error: drawRespond("{{ exchange.error.message }}") }),
    );
    expect(run.output).toMatch(/"read" failed.*input\.body\.missing/);
  });

  test("a caller that doesn't wait goes on, and the helper still runs", async ({ expect }) => {
    const helper = await subject.runs.publishHelper(
      draw("ask", "approval", { question: "Go?" }, { approved: drawRespond(1) }),
    );
    const run = await subject.runs.run(drawSub(helper.id, { wait: false }, { next: drawRespond("sent") }));
    expect(run.output).toBe("sent");
    await subject.runs.reaches(stepsOf(run, "sub")[0].calls[0].child, "waiting");
  });

  test("a helper with a secret takes only a caller with the same", async ({ expect }) => {
    const helper = await subject.runs.publishHelper(drawRespond("in"), { secret: "open-sesame" });
    expect((await subject.runs.run(drawSub(helper.id, { secret: "open-sesame" }))).output).toBe("in");
    expect((await subject.runs.run(drawSub(helper.id, { secret: "another" }), {}, "failed")).error.code).toBe(
      "wrong_secret",
    );
    expect(await subject.runs.list(helper.id)).toHaveLength(1);
  });

  test("a payload that doesn't fit the helper's shape starts no run", async ({ expect }) => {
    const shape = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
    const helper = await subject.runs.publishHelper(drawRespond(1), { shape });
    const run = await subject.runs.run(drawSub(helper.id), { n: "one" }, "failed");
    expect(run.error.message).toContain("body.n");
    expect(await subject.runs.list(helper.id)).toEqual([]);
  });

  test("a helper that takes too long is cancelled", async ({ expect }) => {
    const helper = await subject.runs.publishHelper(draw("long", "wait", { seconds: 3600 }));
    const run = await subject.runs.run(drawSub(helper.id, { timeout_seconds: 0.3 }), {}, "failed");
    expect(run.error.code).toBe("timeout");
    await subject.runs.reaches(stepsOf(run, "sub")[0].calls[0].child, "cancelled");
  });

  test("pipelines that call each other stop after 16 hops, and the error names the loop", async ({
    expect,
  }) => {
    const { api } = subject.runs;
    const ping = await subject.runs.publishHelper(drawRespond(1), {}, "Ping");
    const pong = await subject.runs.publishHelper(drawSub(ping.id), {}, "Pong");
    await api.saveDraft(ping.id, documentOf(drawReceiver("subpipeline", {}, drawSub(pong.id))));
    await api.post(`/pipelines/${ping.id}/publish`, { message: "Loop" });

    const run = await subject.runs.run(drawSub(ping.id), {}, "failed");
    expect(run.error.code).toBe("hop_limit");
    expect(run.error.message).toContain('16 hops, and this one keeps calling: "Ping" → "Pong" → "Ping"');
    await until(async () => (await subject.runs.list(ping.id)).length === 8);
  });
}
