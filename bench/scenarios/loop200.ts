import type { Row, Stage } from "../scenario";
import { items, respondNode, setNode, start, timeWebhook, type Workload } from "../webhook";

const document = {
  nodes: [
    start,
    {
      id: "loop",
      type: "foreach",
      config: { items: "input.body.items", collect: "exchange.sum", output: "exchange.results" },
    },
    setNode("add", "exchange.sum", "{{ exchange.item + input.body.n }}"),
    respondNode("respond", { results: "{{ exchange.results }}" }),
  ],
  links: [
    { from: "start", to: "loop" },
    { from: "loop", output: "body", to: "add" },
    { from: "loop", output: "done", to: "respond" },
  ],
};

/** A loop over 200 items, one at a time. */
export async function workload({ api }: Stage): Promise<Workload> {
  const { url } = await api.publish(document);
  return {
    name: "loop200",
    url,
    connections: 4,
    answer: ({ n }) => ({ results: items.map((item) => item + n) }),
  };
}

export default async function loop200(stage: Stage): Promise<Row[]> {
  return [await timeWebhook(stage, await workload(stage))];
}
