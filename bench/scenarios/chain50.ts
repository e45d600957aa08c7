import type { Row, Stage } from "../scenario";
import { chain, respondNode, setNode, start, timeWebhook, type Workload } from "../webhook";

const sets = Array.from({ length: 50 }, (_, index) => {
  const previous = index === 0 ? "input.body.n" : "exchange.n";
  return setNode(`add-${index}`, "exchange.n", `{{ ${previous} + 1 }}`);
});

/** Fifty nodes that each add 1. */
export async function workload({ api }: Stage): Promise<Workload> {
  const { url } = await api.publish(
    chain([start, ...sets, respondNode("respond", { n: "{{ exchange.n }}" })]),
  );
  return { name: "chain50", url, answer: ({ n }) => ({ n: n + 50 }) };
}

export default async function chain50(stage: Stage): Promise<Row[]> {
  return [await timeWebhook(stage, await workload(stage))];
}
