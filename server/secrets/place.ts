import type { Binding } from "./seal";

/** Where a secret is filed in its pipeline. */
export interface Place {
  nodeId: string;
  /** `token`, `receivers/<id>/hmac_secret`, `tools/<identity>/token`. */
  path: string;
  /** The origin, or the id, that it is sent to. A secret that only checks callers has none. */
  boundTo?: string;
}

export interface PipelineRef {
  cabinetId: string;
  id: string;
}

/** The same for every destination that a field has had. */
export function fieldKey(place: Place): string {
  return JSON.stringify([place.nodeId, place.path]);
}

export function placeKey(place: Place): string {
  return JSON.stringify([place.nodeId, place.path, place.boundTo ?? ""]);
}

/** The same for one field and destination of every item in a node's list. Nothing for a field outside a list. */
export function keyAcrossItems(key: string): string | undefined {
  // Only `placeKey` makes a key.
  const [nodeId, path, boundTo] = JSON.parse(key) as [string, string, string];
  const steps = path.split("/");
  return steps.length < 3 ? undefined : JSON.stringify([nodeId, steps[0], steps.at(-1), boundTo]);
}

export function bindingOf(pipeline: PipelineRef, key: string): Binding {
  return ["field", pipeline.cabinetId, pipeline.id, key];
}
