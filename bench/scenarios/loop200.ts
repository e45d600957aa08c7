import type { Row, Stage } from "../scenario";
import { items, respondNode, setNode, start, timeWebhook } from "../webhook";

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
export default async function loop200(stage: Stage): Promise<Row[]> {
  const { url } = await stage.api.publish(document);
  const answer = ({ n }: { n: number }) => ({ results: items.map((item) => item + n) });
  return [
    await timeWebhook(stage, { name: "loop200", url, answer }),
    await timeWebhook(stage, { name: "loop200", url, answer, connections: 4 }),
  ];
}
