import type { Row, Stage } from "../scenario";
import { chain, respondNode, setNode, start, timeWebhook } from "../webhook";

const sets = Array.from({ length: 50 }, (_, index) => {
  const previous = index === 0 ? "input.body.n" : "exchange.n";
  return setNode(`add-${index}`, "exchange.n", `{{ ${previous} + 1 }}`);
});

/** Fifty nodes that each add 1. */
export default async function chain50(stage: Stage): Promise<Row[]> {
  const { url } = await stage.api.publish(
    chain([start, ...sets, respondNode("respond", { n: "{{ exchange.n }}" })]),
  );
  return [await timeWebhook(stage, { name: "chain50", url, answer: ({ n }) => ({ n: n + 50 }) })];
}
