import type { PortAction } from "@/server/graph/ports";
import type { Mirror } from "./use-map";

const verbs: Record<PortAction, string> = {
  send: "sends",
  ask: "asks",
  receive: "receives",
  start: "wakes",
  reply: "replies",
};

/** "Wakes, replies · text" */
export function captionOf({ actions, dataType }: Mirror): string {
  const does = actions.map((action) => verbs[action]).join(", ");
  return `${does.charAt(0).toUpperCase()}${does.slice(1)} · ${dataType}`;
}

export function iconOf({ dataType }: Mirror): string {
  return dataType === "prompt" ? "id-badge-2" : "door";
}

export function nameOf({ pipelineName, port }: Mirror): string {
  return `${pipelineName} · ${port}`;
}

/** Why no route can be drawn between these, if none can. The server decides; this says so before the drop. */
export function routeFault(from: Mirror, to: Mirror): string | undefined {
  const closed = [to, from].find(({ opens }) => !opens);
  if (closed) return `"${closed.pipelineName}" is a closed canvas. Only its members can draw its routes.`;
  if (from.id === to.id) return "A route can't lead from a mirror to itself.";
  if (from.state === "removed" || to.state === "removed")
    return "That port has been removed from its canvas.";
  if (from.dataType === to.dataType) return undefined;
  return `This port carries ${from.dataType}, and that one carries ${to.dataType}. Both ends need the same data type.`;
}
