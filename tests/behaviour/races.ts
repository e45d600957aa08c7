import pg from "pg";
import { type onTestFinished, test } from "vitest";
import { queryAt } from "../support/database-url";
import { draw } from "../support/documents";
import { drawCall, drawRespond, heldRemote, stepsOf, until } from "../support/runs";
import type { Subject } from "./subject";

const outcomes = { approved: drawRespond("approved", "yes"), timeout: drawRespond("timeout", "late") };

/** Each race is forced: a lock on the run's row makes both sides wait, and PostgreSQL lets them on in the order they came. */
export function races(subject: Subject): void {
  async function holdRun(run: string, cleanup: typeof onTestFinished) {
    const client = new pg.Client(subject.databaseUrl);
    await client.connect();
    cleanup(() => client.end());
    await client.query("begin");
    await client.query("select from runs where id = $1 for update", [run]);
    const blocked =
      "select from pg_stat_activity where datname = current_database() and wait_event in ('transactionid', 'tuple')";
    return {
      untilWaiting: (count: number) =>
        until(async () => (await queryAt(subject.databaseUrl, blocked)).length >= count),
      release: () => client.query("commit"),
    };
  }

  async function waitingApproval() {
    const pipeline = await subject.runs.publish(
      draw("ask", "approval", { question: "Go?", timeout_seconds: 3600 }, outcomes),
    );
    const run = await pipeline.start();
    const { id } = await subject.runs.approvalOf(run);
    await subject.runs.reaches(run, "waiting");
    return {
      run,
      decide: () => subject.runs.api.request("POST", `/approvals/${id}`, { decision: "approved" }),
      cancel: () => subject.runs.api.request("POST", `/runs/${run}/cancel`),
      expire: () => queryAt(subject.databaseUrl, "update waitpoints set due_at = now() where id = $1", [id]),
    };
  }

  test("a waitpoint completed just before the run parks is not missed", async ({
    expect,
    onTestFinished,
  }) => {
    const remote = await heldRemote(onTestFinished);
    const branches = [
      draw("ask", "approval", { question: "Go?" }, outcomes),
      drawCall("slow", `${remote.url}/held`),
    ];
    const run = await (await subject.runs.publish(draw("both", "parallel", {}, { branches }))).start();
    const { id } = await subject.runs.approvalOf(run);
    await remote.got("/held");

    const lock = await holdRun(run, onTestFinished);
    const decided = subject.runs.api.request("POST", `/approvals/${id}`, { decision: "approved" });
    await lock.untilWaiting(1);
    remote.release();
    await lock.untilWaiting(2);
    await lock.release();

    expect((await decided).status).toBe(200);
    expect((await subject.runs.reaches(run, "succeeded")).output).toBe("approved");
    expect(remote.requests).toHaveLength(1);
  });

  test("waits that end before they begin all go on", async ({ expect }) => {
    const loop = draw(
      "each",
      "foreach",
      { items: "input.body" },
      { body: draw("none", "wait", { seconds: 0 }) },
    );
    expect(stepsOf(await subject.runs.run(loop, Array(8).fill(0)), "none")).toHaveLength(8);
  });

  test.for([
    { first: "decide", second: "expire", status: 200, output: "approved" },
    { first: "expire", second: "decide", status: 409, output: "timeout" },
  ] as const)(
    "of a decision and a timeout, the first counts: $first",
    async (order, { expect, onTestFinished }) => {
      const race = await waitingApproval();
      const lock = await holdRun(race.run, onTestFinished);
      const sides = { [order.first]: race[order.first]() };
      await lock.untilWaiting(1);
      sides[order.second] = race[order.second]();
      await lock.untilWaiting(2);
      await lock.release();

      expect(await sides.decide).toMatchObject({ status: order.status });
      const run = await subject.runs.reaches(race.run, "succeeded");
      expect(run.output).toBe(order.output);
      expect(run.steps).toHaveLength(3);
    },
  );

  test("a cancel just before a decision closes the question", async ({ expect, onTestFinished }) => {
    const race = await waitingApproval();
    const lock = await holdRun(race.run, onTestFinished);
    const cancelled = race.cancel();
    await lock.untilWaiting(1);
    const decided = race.decide();
    await lock.untilWaiting(2);
    await lock.release();

    expect([(await cancelled).status, (await decided).status]).toEqual([200, 409]);
    expect(await subject.runs.read(race.run)).toMatchObject({ status: "cancelled", output: null });
  });

  test("a cancel just after a decision ends the run once, and it can be resumed", async ({
    expect,
    onTestFinished,
  }) => {
    const race = await waitingApproval();
    const lock = await holdRun(race.run, onTestFinished);
    const decided = race.decide();
    await lock.untilWaiting(1);
    const cancelled = race.cancel();
    await lock.untilWaiting(2);
    await lock.release();

    expect((await decided).status).toBe(200);
    // The run may reach its end before the cancel has the row, and then the cancel is refused.
    const wasCancelled = (await cancelled).status === 200;
    expect((await subject.runs.read(race.run)).status).toBe(wasCancelled ? "cancelled" : "succeeded");
    await subject.runs.api.request("POST", `/runs/${race.run}/resume`);
    expect((await subject.runs.reaches(race.run, "succeeded")).output).toBe("approved");
  });

  test("a branch that is woken goes on while another is in mid-call", async ({ expect, onTestFinished }) => {
    const remote = await heldRemote(onTestFinished);
    const ask = (id: string) =>
      draw(id, "approval", { question: id }, { approved: drawCall(`after_${id}`, `${remote.url}/${id}`) });
    const branches = [
      ask("a"),
      draw("pause", "wait", { seconds: 0.05 }, { next: drawCall("b", `${remote.url}/b`) }),
      drawCall("slow", `${remote.url}/held`),
    ];
    const run = await (await subject.runs.publish(draw("all", "parallel", {}, { branches }))).start();
    await remote.got("/held");

    await subject.runs.api.post(`/approvals/${(await subject.runs.approvalOf(run)).id}`, {
      decision: "approved",
    });
    await Promise.all([remote.got("/a"), remote.got("/b")]);
    expect((await subject.runs.read(run)).status).toBe("running");
    remote.release();
    await subject.runs.reaches(run, "succeeded");
    expect(remote.paths().sort()).toEqual(["/a", "/b", "/held"]);
  });
}
