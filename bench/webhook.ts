import { queryAt } from "@/tests/support/database-url";
import { measure, type Load } from "./load";
import type { Row, Stage } from "./scenario";

export const kinds = ["a", "b", "c"];
export const items = Array.from({ length: 200 }, (_, index) => index);

const unchangingFields = `"items":${JSON.stringify(items)},"pad":"${"x".repeat(200)}"`;

/** The Start of every webhook workload. */
export const start = {
  id: "start",
  type: "start",
  config: { receivers: [{ id: "hook", kind: "webhook", config: { reply: "sync" } }] },
};

export function setNode(id: string, key: string, value: unknown) {
  return { id, type: "set", config: { values: [{ key, value }] } };
}

export function respondNode(id: string, body: unknown) {
  return { id, type: "respond", config: { body } };
}

/** A document in which each node follows the one before it. */
export function chain(nodes: { id: string; type: string; config: object }[]) {
  return { nodes, links: nodes.slice(1).map((node, index) => ({ from: nodes[index]?.id, to: node.id })) };
}

export interface Workload {
  name: string;
  url: string;
  connections?: number;
  /** The table that must gain a row for every answer. */
  table?: string;
  answer(request: { n: number; kind: string }): unknown;
}

async function countRows({ portico }: Stage, table: string): Promise<number> {
  const [row] = await queryAt(portico.databaseUrl, `select count(*)::int as count from ${table}`);
  return row?.count;
}

/** Posts `{n, kind, items, pad}`. */
export function exchangeOf(workload: Workload): Load["exchange"] {
  return (n) => {
    const kind = kinds[n % kinds.length] ?? "";
    return {
      body: `{"n":${n},"kind":"${kind}",${unchangingFields}}`,
      expected: workload.answer({ n, kind }),
    };
  };
}

/** Checks every answer and that each was stored. */
export async function timeWebhook(stage: Stage, workload: Workload): Promise<Row> {
  const { name, url, connections = 16, table = "runs" } = workload;
  const before = await countRows(stage, table);
  const { perSecond, medianMs, p99Ms, answered } = await measure({
    url,
    connections,
    seconds: stage.seconds,
    exchange: exchangeOf(workload),
  });

  const stored = (await countRows(stage, table)) - before;
  if (stored < answered) throw new Error(`${name} answered ${answered} requests, and stored only ${stored}.`);
  return { name, figures: { connections, "runs/s": perSecond, "median ms": medianMs, "p99 ms": p99Ms } };
}
