import type { Row, Stage } from "../scenario";
import { chain, respondNode, start, timeWebhook, type Workload } from "../webhook";

const port = "plus-one";

const addsOne = chain([
  { id: "start", type: "start", config: { receivers: [{ id: "door", kind: "portal", config: { port } }] } },
  { id: "reply", type: "portal", config: { port, action: "reply", text: "{{ int(input.text) + 1 }}" } },
]);

const asks = chain([
  start,
  {
    id: "ask",
    type: "portal",
    config: { port, action: "ask", text: "{{ input.body.n }}", output: "exchange.answer" },
  },
  respondNode("respond", { n: "{{ int(exchange.answer) }}" }),
]);

/** Asks a second pipeline that adds 1, through a portal. */
export async function workload({ api }: Stage): Promise<Workload> {
  await api.publish(addsOne, "Adds one");
  const { url } = await api.publish(asks);
  await api.post("/routes", (await api.get("/routes")).suggested[0]);
  return { name: "helper through a portal", url, table: "messages", answer: ({ n }) => ({ n: n + 1 }) };
}

export default async function portal(stage: Stage): Promise<Row[]> {
  return [await timeWebhook(stage, await workload(stage))];
}
