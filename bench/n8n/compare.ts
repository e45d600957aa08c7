import { residentMiB } from "../memory";
import { percentile } from "../percentile";
import type { Row, Stage } from "../scenario";
import * as calls3 from "../scenarios/calls3";
import * as chain50 from "../scenarios/chain50";
import * as helper from "../scenarios/helper";
import * as loop200 from "../scenarios/loop200";
import * as portal from "../scenarios/portal";
import * as route from "../scenarios/route";
import start from "../scenarios/start";
import { startServer } from "../servers/start";
import { timeWebhook, type Workload } from "../webhook";
import { compareCrashes } from "./crash";
import { compareEditors } from "./editor";
import { beside } from "./row";
import { EXECUTIONS, type N8n, startN8n } from "./server";
import * as workflows from "./workflows";

const ROUNDS = 3;

type Pair = { ours: Workload; theirs: Workload };

async function buildWorkloads(stage: Stage, n8n: N8n): Promise<Pair[]> {
  async function pair(ours: Workload, workflow: workflows.Workflow): Promise<Pair> {
    return { ours, theirs: { ...ours, url: (await n8n.publish(workflow)).url, table: EXECUTIONS } };
  }
  const adder = await startServer(stage, "add-one");
  const callee = await n8n.publish(workflows.addsOne);
  return [
    await pair(await route.workload(stage), workflows.route),
    await pair(await chain50.workload(stage), workflows.chain50),
    await pair(await calls3.workload(stage, adder), workflows.calls3("calls3", adder)),
    await pair(await loop200.workload(stage), workflows.loop200),
    await pair(await helper.workload(stage), workflows.helper("helper", callee.id)),
    await pair(await portal.workload(stage), workflows.helper("portal", callee.id)),
  ];
}

/** The median of the rounds, in which the two take turns. */
async function alternate(stage: Stage, pair: Pair, figure: string): Promise<[number, number]> {
  console.error(`Timing ${pair.ours.name} in both…`);
  const figures = { ours: [] as number[], theirs: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of ["ours", "theirs"] as const) {
      figures[side].push(Number((await timeWebhook(stage, pair[side])).figures[figure]));
    }
  }
  return [percentile(figures.ours, 0.5), percentile(figures.theirs, 0.5)];
}

/** Portico and n8n on one machine and one PostgreSQL. The ratio is Portico's figure over n8n's. */
export default async function compare(stage: Stage): Promise<Row[]> {
  const [started] = await start(stage);
  const n8n = await startN8n(stage);
  await n8n.process.signal("SIGTERM");
  const began = performance.now();
  await n8n.start();
  const rows = [
    beside("start, seconds", Number(started?.figures.seconds), (performance.now() - began) / 1000),
    beside("memory idle, MiB", residentMiB(stage.portico), residentMiB(n8n)),
  ];

  const pairs = await buildWorkloads(stage, n8n);
  for (const pair of pairs)
    rows.push(beside(`${pair.ours.name}, runs/s`, ...(await alternate(stage, pair, "runs/s"))));
  rows.push(beside("memory after load, MiB", residentMiB(stage.portico), residentMiB(n8n)));

  for (const { ours, theirs } of pairs.slice(0, 1)) {
    const alone = { ours: { ...ours, connections: 1 }, theirs: { ...theirs, connections: 1 } };
    rows.push(
      beside(`${ours.name} at one connection, median ms`, ...(await alternate(stage, alone, "median ms"))),
    );
  }
  return [...rows, ...(await compareEditors(stage, n8n)), await compareCrashes(stage, n8n)];
}
