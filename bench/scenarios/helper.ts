import type { Row, Stage } from "../scenario";
import { chain, respondNode, start, timeWebhook, type Workload } from "../webhook";

const addsOne = chain([
  { id: "start", type: "start", config: { receivers: [{ id: "call", kind: "subpipeline", config: {} }] } },
  respondNode("respond", { n: "{{ input.body.n + 1 }}" }),
]);

/** Calls a sub-pipeline that adds 1, and waits for it. */
export async function workload(stage: Stage): Promise<Workload> {
  const { id } = await stage.api.publish(addsOne, "Adds one");
  const config = { pipeline: id, payload: { n: "{{ input.body.n }}" }, output: "exchange.answer" };
  const { url } = await stage.api.publish(
    chain([
      start,
      { id: "call", type: "subpipeline", config },
      respondNode("respond", { n: "{{ exchange.answer.n }}" }),
    ]),
  );
  return { name: "helper", url, answer: ({ n }) => ({ n: n + 1 }) };
}

export default async function helper(stage: Stage): Promise<Row[]> {
  return [await timeWebhook(stage, await workload(stage))];
}
