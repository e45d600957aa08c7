import { drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { documentOf, draw, drawSet, drawStart, type Drawn } from "@/tests/support/documents";
import type { Row, Stage } from "../scenario";
import { startServer } from "../servers/start";
import { timeWebhook } from "../webhook";

/** What an agent's step adds to a run. Its model answers at once, and its little time is counted as ours. */
export default async function agent(stage: Stage): Promise<Row[]> {
  const { api } = stage;
  const baseUrl = await startServer(stage, "echo-model");
  const { id: model } = await api.post("/models", {
    name: "Echo",
    provider: "openai-compatible",
    baseUrl,
    model: "echo",
  });
  const next = draw("respond", "respond", { body: { said: "{{ exchange.said }}" } });
  const input = "Number {{ input.body.n }}";
  const asking = drawAgent("said", { model, input }, { next });
  const workloads: { name: string; step: Drawn; webhook: Record<string, string> }[] = [
    { name: "no agent", step: drawSet("said", { said: input }, next), webhook: {} },
    { name: "agent", step: asking, webhook: {} },
    { name: "agent with memory", step: asking, webhook: { conversation: "input.body.kind" } },
  ];

  const rows: Row[] = [];
  for (const { name, step, webhook } of workloads) {
    const { url } = await publishAgents(api, documentOf(drawStart(step, { reply: "sync", ...webhook })));
    rows.push(
      await timeWebhook(stage, { name, url, connections: 1, answer: ({ n }) => ({ said: `Number ${n}` }) }),
    );
  }
  const [bare = 0, withAgent = 0] = rows.map(({ figures }) => figures["median ms"]);
  return [...rows, { name: "an agent's step", figures: { "ms added": withAgent - bare } }];
}
