import { setTimeout as sleep } from "node:timers/promises";
import { queryAt } from "@/tests/support/database-url";
import { callHook } from "@/tests/support/rest";
import { heldRemote, until } from "@/tests/support/runs";
import { countRuns } from "../runs";
import type { Row, Stage } from "../scenario";
import { threeCalls } from "../scenarios/calls3";
import { start } from "../webhook";
import { EXECUTIONS, type N8n } from "./server";
import { calls3 } from "./workflows";

const RUNS = 100;
const PATIENCE_MS = 15_000;

interface Side {
  /** Gives the async webhook of three calls to this address, and the way to count its finished runs. */
  publish(remote: string): Promise<{ url: string; finished(): Promise<number> }>;
  killAndRestart(): Promise<void>;
}

async function finishedAfterKill(stage: Stage, side: Side): Promise<number> {
  const remote = await heldRemote(stage.defer);
  const { url, finished } = await side.publish(`${remote.url}/held`);
  for (let n = 0; n < RUNS; n++) await callHook(url, { n });
  await until(() => remote.requests.length === RUNS);
  await side.killAndRestart();
  remote.release();
  await sleep(PATIENCE_MS);
  return finished();
}

/** How many of 100 acknowledged runs, each in mid-call at `kill -9`, have finished 15 seconds after the restart. */
export async function compareCrashes(stage: Stage, n8n: N8n): Promise<Row> {
  console.error("Killing both…");
  const { portico, api } = stage;
  const ours = await finishedAfterKill(stage, {
    async publish(remote) {
      const receivers = [{ id: "hook", kind: "webhook", config: { reply: "async" } }];
      const { id, url } = await api.publish(threeCalls(remote, { ...start, config: { receivers } }));
      return { url, finished: () => countRuns(stage, id, "succeeded") };
    },
    killAndRestart: () => portico.kill().then(() => portico.restart()),
  });

  const theirs = await finishedAfterKill(stage, {
    async publish(remote) {
      const { id, url } = await n8n.publish(calls3("crash", remote, "onReceived"));
      const sql = `select from ${EXECUTIONS} where "workflowId" = $1 and status = 'success'`;
      return { url, finished: async () => (await queryAt(portico.databaseUrl, sql, [id])).length };
    },
    killAndRestart: () => n8n.process.signal("SIGKILL").then(n8n.start),
  });
  return { name: `of ${RUNS} runs in flight at kill -9, finished`, figures: { Portico: ours, n8n: theirs } };
}
