import type { Carried } from "@/server/pipelines/carried";
import type { Value, ValueObject } from "@/server/expressions/value";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";

/** A pipeline that publishes and runs once it has what `supply` lists and, for agents, a model. */
export interface Template extends Carried {
  id: string;
  name: string;
  summary: string;
  /** What only the builder can give, such as a token or an address. */
  supply?: string[];
  /** A second canvas, which it asks through the ports of the same names. It makes the template a PRO one. */
  helper?: Helper;
  document: PipelineDocument;
  /** A payload for its receiver. */
  sample: Value;
}

/** A Start whose webhook gives the run's answer. The sample goes with the shape, so that Run test offers it. */
export function webhookStart(shape: ValueObject, sample: Value): PipelineNode {
  const config = { reply: "sync", shape: { ...shape, examples: [sample] } };
  return { id: "start", type: "start", config: { receivers: [{ id: "hook", kind: "webhook", config }] } };
}

/** The shape of an object that has all of these properties. */
export function objectWith(properties: ValueObject): ValueObject {
  return { type: "object", properties, required: Object.keys(properties) };
}

export function chatStart(title: string, greeting: string): PipelineNode {
  return {
    id: "start",
    type: "start",
    config: { receivers: [{ id: "chat", kind: "chat", config: { title, greeting } }] },
  };
}

/** An apology handles the error, so without this node the run would succeed and nobody would hear of it. */
export const reportFailure: PipelineNode = {
  id: "report",
  type: "fail",
  label: "Report the failure",
  config: { reason: "{{ exchange.error.message }}" },
};

/** Stands for one of the cabinet's models. */
export const MODEL = "model";

export function needsModel({ document }: Pick<Template, "document">): boolean {
  return document.nodes.some(({ config }) => config?.model === MODEL);
}

export interface Helper {
  name: string;
  document: PipelineDocument;
}
