import { test } from "vitest";
import { drawCall, drawRespond, heldRemote, remoteFor, stepsOf } from "../support/runs";
import type { Subject } from "./subject";

export function attempts(subject: Subject): void {
  test("a failure that may pass is tried again with the same key", async ({ expect, onTestFinished }) => {
    const remote = await remoteFor(onTestFinished, () =>
      remote.requests.length < 3 ? { status: 503 } : { body: "ok" },
    );
    const run = await subject.runs.run(
      drawCall("call", remote.url, { retries: 2 }, { next: drawRespond("{{ exchange.call.body }}") }),
    );

    expect(run.output).toBe("ok");
    expect(remote.requests).toHaveLength(3);
    expect(new Set(remote.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
    expect(stepsOf(run, "call")[0].calls[0].earlier).toHaveLength(2);
  });

  test("a refusal that can't succeed isn't tried again, and fails the run by name", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished, () => ({ status: 404 }));
    const run = await subject.runs.run(drawCall("call", remote.url, { retries: 3 }), {}, "failed");
    expect(remote.requests).toHaveLength(1);
    expect(run.error).toMatchObject({ node: "call", message: expect.stringMatching(/"call" failed.*404/) });
  });

  test("Retry-After is honoured", async ({ expect, onTestFinished }) => {
    const remote = await remoteFor(onTestFinished, () =>
      remote.requests.length === 1 ? { status: 429, headers: { "retry-after": "2" } } : { body: {} },
    );
    const [call] = stepsOf(await subject.runs.run(drawCall("call", remote.url)), "call")[0].calls;
    expect(call.at - call.earlier[0].at).toBeGreaterThanOrEqual(1990);
  });

  test("a long Retry-After parks the run", async ({ expect, onTestFinished }) => {
    const remote = await remoteFor(onTestFinished, () => ({
      status: 429,
      headers: { "retry-after": "600" },
    }));
    await subject.runs.run(drawCall("call", remote.url), {}, "waiting");
    expect(remote.requests).toHaveLength(1);
  });

  test("the error output gets the failure once the attempts are used up", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await remoteFor(onTestFinished, () => ({ status: 500, body: { reason: "down" } }));
    const call = drawCall(
      "call",
      remote.url,
      { retries: 1 },
      { next: drawRespond("no", "ok"), error: drawRespond("{{ exchange.error }}") },
    );
    const run = await subject.runs.run(call);

    expect(run.output).toMatchObject({ node: "call", status: 500, body: { reason: "down" } });
    expect(run.output.message).toContain("tried 2 times");
    expect(stepsOf(run, "call")[0]).toMatchObject({ status: "failed", follow: "error" });
  });

  test("a call that gets no answer times out", async ({ expect, onTestFinished }) => {
    const remote = await heldRemote(onTestFinished);
    const run = await subject.runs.run(
      drawCall("call", `${remote.url}/held`, { timeout_seconds: 0.2, retries: 0 }),
      {},
      "failed",
    );
    expect(run.error.code).toBe("timeout");
  });
}
