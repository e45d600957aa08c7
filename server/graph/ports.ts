import { z } from "zod";
import type { Contracts } from "./contract";
import type { PipelineNode } from "./document";
import { formatFault } from "./formats";
import { fieldsOf, siblingOf, valueOf, type PlacedField } from "./walk-fields";

export const dataTypes = ["text", "prompt"] as const;
export type DataType = (typeof dataTypes)[number];

/** What a portal does at its port. `start` is the receiver's: a message starts a run. */
export const portActions = ["send", "ask", "receive", "start", "reply"] as const;
export type PortAction = (typeof portActions)[number];

/** One portal: a node, a receiver or an agent's tool. */
export interface Portal {
  port: string;
  action: PortAction;
  /** A reply has none, since an answer is text at any port. */
  dataType?: DataType;
  multiple: boolean;
  /** The field that names the port. */
  placed: PlacedField;
}

/** All of one document's portals that share a name. */
export const portSchema = z.object({
  name: z.string(),
  dataType: z.enum(dataTypes),
  multiple: z.boolean(),
  actions: z.array(z.enum(portActions)),
  /** Where its portals are, which is how a renamed port is recognised. */
  places: z.array(z.string()),
  receiverId: z.string().optional(),
});

export type Port = z.infer<typeof portSchema>;

export function sends({ actions }: Pick<Port, "actions">): boolean {
  return actions.includes("send") || actions.includes("ask");
}

export function picksUp({ actions }: Pick<Port, "actions">): boolean {
  return actions.includes("receive") || actions.includes("start");
}

/** The portal whose port this field names, if it names one. */
export function portalAt(placed: PlacedField): Portal | undefined {
  const { field, value } = placed;
  if (field.kind !== "text" || !field.port || !placed.applies) return undefined;
  if (typeof value !== "string" || formatFault("name", value)) return undefined;

  const setting = (name: string) => {
    const sibling = siblingOf(placed, name);
    return sibling?.applies ? valueOf(sibling) : undefined;
  };
  const action = field.port.action ?? portActions.find((known) => known === setting("action"));
  if (!action) return undefined;
  const dataType = setting("data_type") === "prompt" ? "prompt" : "text";
  return {
    port: value,
    action,
    dataType: action === "reply" ? undefined : dataType,
    multiple: setting("multiple") !== false,
    placed,
  };
}

export function portsOf(contracts: Contracts, nodes: PipelineNode[]): Port[] {
  const byName = new Map<string, (Portal & { place: string })[]>();
  for (const node of nodes) {
    for (const portal of fieldsOf(contracts, node).flatMap((placed) => portalAt(placed) ?? [])) {
      const portals = byName.get(portal.port) ?? [];
      portals.push({ ...portal, place: `${node.id} ${portal.placed.secretPath}` });
      byName.set(portal.port, portals);
    }
  }
  return [...byName].map(([name, portals]) => ({
    name,
    dataType: dataTypeOf(portals),
    multiple: portals.every(({ multiple }) => multiple),
    actions: portActions.filter((action) => portals.some((portal) => portal.action === action)),
    places: portals.map(({ place }) => place),
    receiverId: portals.find(({ action }) => action === "start")?.placed.group.receiver?.id,
  }));
}

/** A `receive` decides it only when nothing sends, since it may be there for the answers, which are text. */
function dataTypeOf(portals: Portal[]): DataType {
  const sender = portals.find(({ action }) => sends({ actions: [action] }));
  return (sender ?? portals.find(({ dataType }) => dataType))?.dataType ?? "text";
}
