import type { Row, Stage } from "../scenario";
import { startServer } from "../servers/start";
import { chain, respondNode, start, timeWebhook } from "../webhook";

/** Three HTTP calls in a row to a server that adds 1. */
export default async function calls3(stage: Stage): Promise<Row[]> {
  const adder = await startServer(stage, "add-one");
  const call = (id: string, from: string) => ({
    id,
    type: "webhook_action",
    config: { url: adder, body: { n: `{{ ${from}.body.n }}` }, output: `exchange.${id}` },
  });

  const { url } = await stage.api.publish(
    chain([
      start,
      call("first", "input"),
      call("second", "exchange.first"),
      call("third", "exchange.second"),
      respondNode("respond", { n: "{{ exchange.third.body.n }}" }),
    ]),
  );
  return [await timeWebhook(stage, { name: "calls3", url, answer: ({ n }) => ({ n: n + 3 }) })];
}
