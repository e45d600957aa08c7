import { z } from "zod";
import type { Value, ValueObject } from "@/server/expressions/value";

export const MAX_NODES = 2000;
export const START_TYPE = "start";
export const DEFAULT_OUTPUT = "next";

/** Any JSON value. It has been through the JSON parser already, so it is passed on untouched. */
export const valueSchema = z.custom<Value>((value) => value !== undefined, "Give a JSON value.");

const configSchema = z
  .custom<ValueObject>(
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
    "Give an object of fields.",
  )
  .meta({ type: "object", additionalProperties: true, description: "The fields of its type's contract." });

export const localIdSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_-]{1,64}$/u, "Use 1 to 64 letters, digits, hyphens or underscores.");

export const nodeSchema = z.strictObject({
  id: localIdSchema,
  type: z.string().min(1).max(64),
  label: z.string().max(200).optional(),
  position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
  /** Absent on a node that was just dropped on the canvas. */
  config: configSchema.optional(),
  /** A pinned value, which the node's key takes when a simulation skips it. */
  sample: valueSchema.optional(),
});

export const linkSchema = z.strictObject({
  from: localIdSchema,
  output: z.string().min(1).max(200).optional(),
  to: localIdSchema,
});

export const documentSchema = z.strictObject({
  nodes: z
    .array(nodeSchema)
    .max(MAX_NODES, "A pipeline has at most 2,000 nodes. Move some to a sub-pipeline."),
  /** The children of one output run in the order of their links. */
  links: z.array(linkSchema).max(2 * MAX_NODES),
});

export type PipelineNode = z.infer<typeof nodeSchema>;
export type Link = z.infer<typeof linkSchema>;
export type PipelineDocument = z.infer<typeof documentSchema>;

/** One entry of Start's `receivers`. */
export type ReceiverEntry = { id: string; kind: string; config?: ValueObject };
