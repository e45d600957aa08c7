import { parseJson, stringifyJson } from "./json";

/** tRPC writes its envelope with JSON.stringify, so what it carries goes as text, and 64-bit integers survive. */
export const losslessTransformer = {
  serialize: (value: unknown): unknown => (value === undefined ? undefined : stringifyJson(value)),
  deserialize: (wire: unknown): unknown => (typeof wire === "string" ? parseJson(wire) : wire),
};
