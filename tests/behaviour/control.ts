import { test } from "vitest";
import { draw } from "../support/documents";
import { callHook } from "../support/rest";
import { drawCall, drawRespond, heldRemote, remoteFor, stepsOf, until } from "../support/runs";
import { drawSub } from "./sub-pipelines";
import type { Subject } from "./subject";

export function control(subject: Subject): void {
  test("resuming repeats only what failed, inside loops and sub-pipelines too", async ({
    expect,
    onTestFinished,
  }) => {
    let isDown = true;
    const remote = await remoteFor(onTestFinished, ({ path }) => ({
      status: isDown && path === "/second/2" ? 400 : 200,
    }));
    const calls = drawCall(
      "first",
      `${remote.url}/first/{{ input.body }}`,
      {},
      {
        next: drawCall(
          "second",
          `${remote.url}/second/{{ input.body }}`,
          {},
          { next: drawRespond("{{ input.body }}") },
        ),
      },
    );
    const helper = await subject.runs.publishHelper(calls);
    const loop = draw(
      "each",
      "foreach",
      { items: "input.body", collect: "exchange.result", output: "exchange.all" },
      {
        body: drawSub(helper.id, { payload: "{{ exchange.item }}" }, {}),
        done: drawRespond("{{ exchange.all }}"),
      },
    );
    const { id } = await subject.runs.run(loop, [1, 2, 3], "failed");

    isDown = false;
    expect(await subject.runs.api.post(`/runs/${id}/resume`)).toEqual({ run: id });
    expect(await subject.runs.reaches(id, "succeeded")).toMatchObject({ output: [1, 2, 3], error: null });
    const paths = remote.requests.map(({ path }) => path);
    expect(paths).toEqual([
      "/first/1",
      "/second/1",
      "/first/2",
      "/second/2",
      "/second/2",
      "/first/3",
      "/second/3",
    ]);
    expect((await subject.runs.api.request("POST", `/runs/${id}/resume`)).status).toBe(409);
  });

  test("a resumed run asks again what its other branches were waiting for", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await heldRemote(onTestFinished, () => ({
      status: remote.requests.length === 1 ? 400 : 200,
    }));
    const branches = [
      draw("ask", "approval", { question: "Go?" }, { approved: drawRespond("yes") }),
      drawCall("call", `${remote.url}/held`),
    ];
    const run = await (await subject.runs.publish(draw("both", "parallel", {}, { branches }))).start();
    const approval = await subject.runs.approvalOf(run);
    const decide = () =>
      subject.runs.api.request("POST", `/approvals/${approval.id}`, { decision: "approved" });
    remote.release();
    await subject.runs.reaches(run, "failed");
    expect((await decide()).status).toBe(409);

    await subject.runs.api.post(`/runs/${run}/resume`);
    expect((await decide()).status).toBe(200);
    expect((await subject.runs.reaches(run, "succeeded")).output).toBe("yes");
  });

  test("cancelling ends a run in mid-call, and nothing after it is done", async ({
    expect,
    onTestFinished,
  }) => {
    let isCut = false;
    const remote = await remoteFor(
      onTestFinished,
      (_, response) => void response.on("close", () => (isCut = true)),
    );
    const pipeline = await subject.runs.publish(
      drawCall("slow", remote.url, {}, { next: drawCall("after", remote.url) }),
    );
    const run = await pipeline.start();
    await until(() => remote.requests.length === 1);

    await subject.runs.api.post(`/runs/${run}/cancel`);
    await until(() => isCut);
    expect(stepsOf(await subject.runs.reaches(run, "cancelled"), "after")).toEqual([]);
    expect(remote.requests).toHaveLength(1);
  });

  test("cancelling a caller cancels the helper that it waits for, and answers its own caller", async ({
    expect,
  }) => {
    const helper = await subject.runs.publishHelper(draw("long", "wait", { seconds: 3600 }));
    const pipeline = await subject.runs.publish(drawSub(helper.id), { reply: "sync" });
    const reply = callHook(pipeline.url);
    const child = await until(async () => (await subject.runs.list(helper.id))[0]);

    await subject.runs.api.post(`/runs/${child.parent}/cancel`);
    expect((await subject.runs.read(child.id)).status).toBe("cancelled");
    expect((await reply).status).toBe(500);
  });

  test("a paused pipeline starts nothing, from the very next request", async ({ expect }) => {
    const pipeline = await subject.runs.publish(drawRespond(1));
    await Promise.all([pipeline.start(), pipeline.start()]);
    await subject.runs.api.put(`/pipelines/${pipeline.id}/paused`, { paused: true });
    expect([(await callHook(pipeline.url)).status, (await callHook(pipeline.url)).status]).toEqual([
      503, 503,
    ]);

    await subject.runs.api.put(`/pipelines/${pipeline.id}/paused`, { paused: false });
    await pipeline.start();
    expect(await subject.runs.list(pipeline.id)).toHaveLength(3);
  });

  test("a redelivered event starts no second run, and gets the first one's answer", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished, () => ({ body: { count: remote.requests.length } }));
    const call = drawCall("call", remote.url, {}, { next: drawRespond("{{ exchange.call.body }}") });
    const pipeline = await subject.runs.publish(call, { reply: "sync" });
    const deliver = () => callHook(pipeline.url, {}, { "idempotency-key": "event-1" });

    const replies = [...(await Promise.all(Array.from({ length: 6 }, deliver))), await deliver()];
    expect(replies.map(({ body }) => body)).toEqual(Array(7).fill({ count: 1 }));
    expect(new Set(replies.map(({ headers }) => headers.get("portico-run"))).size).toBe(1);
    expect(remote.requests).toHaveLength(1);
  });

  test("a conversation's messages are handled in order, and hold up no other", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await heldRemote(onTestFinished);
    const pipeline = await subject.runs.publish(drawCall("call", `${remote.url}/{{ input.body.text }}`), {
      conversation: "input.body.from",
    });
    const runs = [];
    for (const text of ["held", "2", "3", "4"]) runs.push(await pipeline.start({ from: "a", text }));
    await remote.got("/held");
    await subject.runs.reaches(await pipeline.start({ from: "b", text: "other" }), "succeeded");
    expect(remote.paths()).toEqual(["/held", "/other"]);

    remote.release();
    await subject.runs.reaches(runs[3]!, "succeeded");
    expect(remote.paths()).toEqual(["/held", "/other", "/2", "/3", "/4"]);
  });

  test("a waiting run doesn't hold up the next of its conversation", async ({ expect }) => {
    const filter = draw(
      "slow",
      "filter",
      { when: "input.body.waits" },
      { next: draw("long", "wait", { seconds: 3600 }) },
    );
    const pipeline = await subject.runs.publish(filter, { conversation: "'one'" });
    const first = await pipeline.start({ waits: true });
    await subject.runs.reaches(await pipeline.start({ waits: false }), "succeeded");
    expect((await subject.runs.read(first)).status).toBe("waiting");
  });
}
