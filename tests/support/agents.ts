import { onTestFinished } from "vitest";
import type { ValueObject } from "@/server/expressions/value";
import { drawAgent, publishAgents } from "./agent-pipelines";
import { documentOf, drawStart } from "./documents";
import { callHook, type Json, type RestClient } from "./rest";
import { drawRespond, runsOf, stepsOf, until } from "./runs";
import { startModel } from "./stand-ins/model";

/** A stand-in model that lasts as long as the test, connected to this cabinet. */
export async function connectModel(api: RestClient, ...[script, options]: Parameters<typeof startModel>) {
  const model = await startModel(script, options);
  onTestFinished(() => model.close());
  const { id }: { id: string } = await api.post("/models", model.connection);
  return { ...model, id };
}

/** Publishes webhook → agent → respond. The webhook takes `{text, customer?}`; a customer is a conversation. */
export async function publishAgent(api: RestClient, config: ValueObject & { model: string }) {
  const agent = drawAgent(
    "agent",
    { input: "{{ input.body.text }}", ...config },
    { next: drawRespond("{{ exchange.agent }}") },
  );
  const conversation = "has(input.body.customer) ? input.body.customer : null";
  const pipeline = await publishAgents(api, documentOf(drawStart(agent, { conversation })));

  async function start(text: string, customer?: string): Promise<string> {
    return (await callHook(pipeline.url, { text, customer })).body.run;
  }
  return {
    ...pipeline,
    start,
    ask: async (text = "Hello", customer?: string) => ended(api, await start(text, customer)),
  };
}

/** A run, once it has ended, with its agent's step. */
export async function ended(api: RestClient, id: string): Promise<Json> {
  const run = await until(async () => {
    const found = await runsOf(api).read(id);
    return found.endedAt && found;
  });
  const [step] = stepsOf(run, "agent");
  return { ...run, step, calls: step?.calls.map((call: Json) => `${call.name} ${call.status}`) };
}
