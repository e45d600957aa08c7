import { describe, expect, onTestFinished, test } from "vitest";
import { queryAt } from "../support/database-url";
import { startFleet } from "../support/fleet";
import { inngestProgram } from "../support/inngest";
import { latch } from "../support/latch";
import { startPortico } from "../support/portico";
import { databaseProcesses, killAll } from "../support/processes";
import { callHook, type RestClient } from "../support/rest";
import { drawCall, drawRespond, remoteFor, runsOf, until } from "../support/runs";

const RUNS = 100;
const numbers = Array.from({ length: RUNS }, (_, n) => n);

/**
 * Starts 100 runs of three calls, and holds each in one of them: a third in the first, a third in the second
 * and a third in the last. So it is known exactly which calls are recorded, and which are in flight.
 */
async function runsInFlight(api: RestClient) {
  const { released, release } = latch();
  const isHeld = (run: number, call: number) => run % 3 === call;
  const remote = await remoteFor(onTestFinished, async ({ body }) => {
    if (isHeld(body.run, body.call)) await released;
    return { body: { n: body.n + 1 } };
  });

  let chain = drawRespond("{{ exchange.call2.body.n }}");
  for (const call of [2, 1, 0]) {
    const n = call === 0 ? "{{ input.body.n }}" : `{{ exchange.call${call - 1}.body.n }}`;
    const config = { body: { run: "{{ input.body.n }}", call, n }, timeout_seconds: 120 };
    chain = drawCall(`call${call}`, remote.url, config, { next: chain });
  }
  const client = runsOf(api);
  const pipeline = await client.publish(chain);
  const ids = await Promise.all(numbers.map((n) => pipeline.start({ n })));
  await until(() => remote.requests.filter(({ body }) => isHeld(body.run, body.call)).length === RUNS);

  /** Gives the number of calls that were made twice. */
  async function expectAllToFinish(): Promise<number> {
    const statuses = () =>
      client.list(pipeline.id).then(
        (runs) => runs.map(({ status }) => status),
        () => [],
      );
    await expect.poll(statuses, { timeout: 90_000, interval: 200 }).toEqual(Array(RUNS).fill("succeeded"));
    for (const n of numbers) expect((await client.read(ids[n]!)).output).toBe(n + 3);

    for (const run of numbers) {
      for (const call of [0, 1, 2]) {
        const made = remote.requests.filter(({ body }) => body.run === run && body.call === call);
        expect(new Set(made.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
        if (!isHeld(run, call)) expect(made).toHaveLength(1);
      }
    }
    return remote.requests.length - 3 * RUNS;
  }
  return { pipeline, release, expectAllToFinish };
}

async function lonePortico() {
  const portico = await startPortico();
  onTestFinished(() => portico.stop());
  return { portico, ...(await runsInFlight((await portico.createCabinet()).api)) };
}

test("after kill -9, all 100 runs finish, and only the calls in flight are made again", async () => {
  const { portico, release, expectAllToFinish } = await lonePortico();
  await portico.kill();
  release();
  await portico.restart();
  expect(await expectAllToFinish()).toBe(RUNS);
});

test("when PostgreSQL dies and comes back, all 100 runs finish", async () => {
  const { portico, pipeline, release, expectAllToFinish } = await lonePortico();
  const database = databaseProcesses(portico.dataDir);
  killAll(database);
  release();

  await expectAllToFinish();
  expect(databaseProcesses(portico.dataDir)[0]).not.toBe(database[0]);
  expect((await callHook(pipeline.url, { n: 0 })).status).toBe(202);
});

test("a clean shutdown records the calls under way, and leaves the rest of each run queued", async () => {
  const { portico, release, expectAllToFinish } = await lonePortico();
  const ended = portico.process.signal("SIGTERM");
  await until(() =>
    fetch(`${portico.url}/api/health`).then(
      () => false,
      () => true,
    ),
  );
  release();
  expect((await ended).code).toBe(0);

  await portico.restart();
  expect(await expectAllToFinish()).toBe(0);
});

describe.for(["embedded", "inngest"] as const)("on the %s engine", (engine) => {
  test.skipIf(engine === "inngest" && !inngestProgram)(
    "when one of two processes dies, the other finishes its runs",
    async () => {
      const fleet = await startFleet(engine);
      onTestFinished(() => fleet.stop());
      const { release, expectAllToFinish } = await runsInFlight((await fleet.createCabinet()).api);
      const owners = await queryAt(
        fleet.databaseUrl,
        "select count(*)::int as runs from runs group by owner",
      );
      expect(owners).toHaveLength(2);

      await fleet.members[0]!.kill();
      release();
      expect(owners.map(({ runs }) => runs)).toContain(await expectAllToFinish());
    },
  );
});
