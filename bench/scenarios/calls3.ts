import type { Row, Stage } from "../scenario";
import { startServer } from "../servers/start";
import { chain, respondNode, start, timeWebhook, type Workload } from "../webhook";

/** Three HTTP calls in a row to a server that adds 1. */
export function threeCalls(url: string, first = start) {
  const call = (id: string, from: string) => ({
    id,
    type: "webhook_action",
    config: { url, body: { n: `{{ ${from}.body.n }}` }, output: `exchange.${id}` },
  });
  return chain([
    first,
    call("first", "input"),
    call("second", "exchange.first"),
    call("third", "exchange.second"),
    respondNode("respond", { n: "{{ exchange.third.body.n }}" }),
  ]);
}

export async function workload({ api }: Stage, adder: string): Promise<Workload> {
  return {
    name: "calls3",
    url: (await api.publish(threeCalls(adder))).url,
    answer: ({ n }) => ({ n: n + 3 }),
  };
}

export default async function calls3(stage: Stage): Promise<Row[]> {
  return [await timeWebhook(stage, await workload(stage, await startServer(stage, "add-one")))];
}
