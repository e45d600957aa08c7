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

export function bindingOf(pipeline: PipelineRef, place: Place): Binding {
  return ["field", pipeline.cabinetId, pipeline.id, placeKey(place)];
}
