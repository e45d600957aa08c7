import type { ValueObject } from "@/server/expressions/value";
import { draw, type Drawn, type Under } from "./documents";
import type { RestClient } from "./rest";

/** The texts that `drawAgent` names. They go beside the document in `POST /pipelines`. */
export const agentPrompts = {
  roles: [{ id: "role", name: "Support", text: "You work in support for a bicycle shop." }],
  missions: [{ id: "mission", name: "Answer", text: "Answer the customer's question." }],
};

/** An agent that saves its answer as `exchange.<id>`. */
export function drawAgent(id: string, config: ValueObject & { model: string }, under: Under = {}): Drawn {
  return draw(id, "agent", { role: "role", mission: "mission", output: `exchange.${id}`, ...config }, under);
}

export function publishAgents(api: RestClient, document: object, name?: string) {
  return api.publish(document, name, agentPrompts);
}
