import type { Row, Stage } from "../scenario";
import { startServer } from "../servers/start";
import { kinds, respondNode, setNode, start, timeWebhook, type Workload } from "../webhook";

const routes = kinds.map((name) => ({ name, when: `input.body.kind == '${name}'` }));

const document = {
  nodes: [
    start,
    { id: "router", type: "router", config: { routes } },
    ...kinds.flatMap((kind) => [
      setNode(`set-${kind}`, "exchange.route", kind),
      respondNode(`respond-${kind}`, { route: "{{ exchange.route }}", n: "{{ input.body.n }}" }),
    ]),
  ],
  links: [
    { from: "start", to: "router" },
    ...kinds.flatMap((kind) => [
      { from: "router", output: kind, to: `set-${kind}` },
      { from: `set-${kind}`, to: `respond-${kind}` },
    ]),
  ],
};

export async function workload({ api }: Stage): Promise<Workload> {
  return {
    name: "route",
    url: (await api.publish(document)).url,
    answer: ({ n, kind }) => ({ route: kind, n }),
  };
}

/** A router with three routes, beside a plain server that makes one committed insert in the same PostgreSQL. */
export default async function route(stage: Stage): Promise<Row[]> {
  const portico = await workload(stage);
  const plain = {
    ...portico,
    name: "one insert",
    url: await startServer(stage, "one-insert"),
    table: "bench_requests",
  };

  const ours = await timeWebhook(stage, portico);
  const theirs = await timeWebhook(stage, plain);
  const share = (100 * Number(ours.figures["runs/s"])) / Number(theirs.figures["runs/s"]);
  return [
    ours,
    theirs,
    await timeWebhook(stage, { ...portico, connections: 1 }),
    await timeWebhook(stage, { ...plain, connections: 1 }),
    { name: "route", figures: { "% of one insert": share } },
  ];
}
