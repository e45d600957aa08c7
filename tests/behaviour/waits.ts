import { test } from "vitest";
import { draw, drawSet } from "../support/documents";
import { callHook } from "../support/rest";
import { drawCall, drawRespond, remoteFor, stepsOf } from "../support/runs";
import type { Subject } from "./subject";

const outcomes = Object.fromEntries(
  ["approved", "rejected", "timeout"].map((id) => [
    id,
    drawRespond({ took: id, approval: "{{ exchange.approval }}" }, id),
  ]),
);

export function waits(subject: Subject): void {
  test("a wait lasts its time, moves the clock, and repeats no call before it", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished);
    const wait = draw(
      "pause",
      "wait",
      { seconds: 0.3 },
      { next: drawRespond(["{{ input.time }}", "{{ now() }}"]) },
    );
    const pipeline = await subject.runs.publish(drawCall("call", remote.url, {}, { next: wait }), {
      reply: "sync",
    });

    const [began, later] = (await callHook(pipeline.url)).body;
    expect(Date.parse(later) - Date.parse(began)).toBeGreaterThanOrEqual(300);
    expect(remote.requests).toHaveLength(1);
  });

  test.for(["approved", "rejected"])(
    "an approval waits in the Inbox until it is %s",
    async (decision, { expect }) => {
      const { api } = subject.runs;
      const pipeline = await subject.runs.publish(
        draw("ask", "approval", { question: "Refund {{ input.body.sum }}?" }, outcomes),
      );
      const run = await pipeline.start({ sum: 12 });
      const approval = await subject.runs.approvalOf(run);
      expect(approval.question).toBe("Refund 12?");
      expect(stepsOf(await subject.runs.reaches(run, "waiting"), "ask")[0].status).toBe("waiting");

      expect(await api.post(`/approvals/${approval.id}`, { decision, comment: "Because" })).toEqual({ run });
      const { output } = await subject.runs.reaches(run, "succeeded");
      expect(output).toMatchObject({ took: decision, approval: { decision, comment: "Because" } });
      expect((await api.request("POST", `/approvals/${approval.id}`, { decision })).status).toBe(409);
    },
  );

  test("an approval that nobody decides takes timeout", async ({ expect }) => {
    const run = await subject.runs.run(
      draw("ask", "approval", { question: "Go?", timeout_seconds: 0.1 }, outcomes),
    );
    expect(run.output.took).toBe("timeout");
  });

  test("a loop that waits in each turn collects them all, and traces each step once", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished, ({ body }) => ({ body }));
    const body = drawCall(
      "echo",
      remote.url,
      { body: { n: "{{ exchange.item }}" } },
      {
        next: draw(
          "pause",
          "wait",
          { seconds: 0.01 },
          { next: drawSet("add", { n: "{{ exchange.echo.body.n + 1 }}" }) },
        ),
      },
    );
    const config = { items: "input.body", concurrency: 2, collect: "exchange.n", output: "exchange.all" };
    const run = await subject.runs.run(
      draw("each", "foreach", config, { body, done: drawRespond("{{ exchange.all }}") }),
      [1, 2, 3, 4, 5],
    );

    expect(run.output).toEqual([2, 3, 4, 5, 6]);
    expect(remote.requests).toHaveLength(5);
    expect(stepsOf(run, "add")).toHaveLength(5);
    expect(stepsOf(run, "each")[0].turns.map(({ collected }: { collected: number }) => collected)).toEqual(
      run.output,
    );
  });

  test("repeat keeps its state across waits", async ({ expect }) => {
    const config = {
      initial: 1,
      advance: "exchange.state * 3",
      until: "exchange.state > 20",
      collect: "exchange.state",
      output: "exchange.all",
    };
    const run = await subject.runs.run(
      draw("again", "repeat", config, {
        body: draw("pause", "wait", { seconds: 0.01 }),
        done: drawRespond("{{ exchange.all }}"),
      }),
    );
    expect(run.output).toEqual([1, 3, 9, 27]);
  });
}
