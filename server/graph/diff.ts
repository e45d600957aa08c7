import { z } from "zod";
import { isObject, ownField, type Value } from "@/server/expressions/value";
import { valueSchema, type Link, type PipelineDocument, type PipelineNode } from "./document";
import { sameValue } from "./same-value";
import { outputOf } from "./tree";

const changeSchema = z.object({
  /** `type`, `label`, `sample`, or a path into the config: `config.routes.0.when`. */
  field: z.string(),
  /** Absent where the field was added. */
  before: valueSchema.optional(),
  /** Absent where it was removed. */
  after: valueSchema.optional(),
});

const nodeEntrySchema = z.object({ id: z.string(), type: z.string(), label: z.string().optional() });
const linkEntrySchema = z.object({ from: z.string(), output: z.string(), to: z.string() });

/** The children that an output kept, which now run in another order. */
const reorderingSchema = z.object({
  from: z.string(),
  output: z.string(),
  before: z.array(z.string()),
  after: z.array(z.string()),
});

export const diffSchema = z.object({
  nodes: z.object({
    added: z.array(nodeEntrySchema),
    removed: z.array(nodeEntrySchema),
    changed: z.array(nodeEntrySchema.extend({ changes: z.array(changeSchema) })),
  }),
  links: z.object({
    added: z.array(linkEntrySchema),
    removed: z.array(linkEntrySchema),
    reordered: z.array(reorderingSchema),
  }),
});

export type Diff = z.infer<typeof diffSchema>;
export type FieldChange = z.infer<typeof changeSchema>;
type LinkEntry = z.infer<typeof linkEntrySchema>;

/** What turns one document into the other. Moving a node is no change. */
export function diffDocuments(from: PipelineDocument, to: PipelineDocument): Diff {
  return { nodes: diffNodes(from.nodes, to.nodes), links: diffLinks(from.links, to.links) };
}

export function isEmptyDiff({ nodes, links }: Diff): boolean {
  return [...Object.values(nodes), ...Object.values(links)].every((entries) => entries.length === 0);
}

function diffNodes(from: PipelineNode[], to: PipelineNode[]): Diff["nodes"] {
  const before = new Map(from.map((node) => [node.id, node]));
  const kept = new Set(to.map((node) => node.id));
  return {
    added: to.filter((node) => !before.has(node.id)).map(entryOf),
    removed: from.filter((node) => !kept.has(node.id)).map(entryOf),
    changed: to.flatMap((node) => {
      const old = before.get(node.id);
      const changes = old ? nodeChanges(old, node) : [];
      return changes.length > 0 ? [{ ...entryOf(node), changes }] : [];
    }),
  };
}

function entryOf({ id, type, label }: PipelineNode) {
  return label ? { id, type, label } : { id, type };
}

function nodeChanges(before: PipelineNode, after: PipelineNode): FieldChange[] {
  return [
    ...changesAt("type", before.type, after.type),
    ...changesAt("label", before.label || undefined, after.label || undefined),
    ...changesAt("config", before.config ?? {}, after.config ?? {}),
    ...changesAt("sample", before.sample, after.sample),
  ];
}

export function changesAt(field: string, before: Value | undefined, after: Value | undefined): FieldChange[] {
  if (sameValue(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) return itemChanges(field, before, after);
  if (isObject(before) && isObject(after)) {
    const names = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...names].flatMap((name) =>
      changesAt(`${field}.${name}`, ownField(before, name), ownField(after, name)),
    );
  }
  return [{ field, ...(before !== undefined && { before }), ...(after !== undefined && { after }) }];
}

/** The lists' equal ends are set aside, so an item put in or taken out doesn't change all that follow it. */
function itemChanges(field: string, before: Value[], after: Value[]): FieldChange[] {
  const shorter = Math.min(before.length, after.length);
  let tail = 0;
  while (tail < shorter && sameValue(before.at(-1 - tail), after.at(-1 - tail))) tail++;

  const olds = before.slice(0, before.length - tail);
  const news = after.slice(0, after.length - tail);
  const longer = olds.length > news.length ? olds : news;
  return longer.flatMap((_, index) => changesAt(`${field}.${index}`, olds[index], news[index]));
}

function diffLinks(from: Link[], to: Link[]): Diff["links"] {
  const before = indexLinks(from);
  const after = indexLinks(to);
  const oldOrders = childOrders(select(before, (id) => after.has(id)));
  const newOrders = childOrders(select(after, (id) => before.has(id)));
  return {
    added: select(after, (id) => !before.has(id)),
    removed: select(before, (id) => !after.has(id)),
    reordered: [...newOrders].flatMap(([id, { children, ...place }]) => {
      const old = oldOrders.get(id)?.children ?? [];
      return sameValue(old, children) ? [] : [{ ...place, before: old, after: children }];
    }),
  };
}

function indexLinks(links: Link[]): Map<string, LinkEntry> {
  const entries = links.map((link) => ({ from: link.from, output: outputOf(link), to: link.to }));
  return new Map(entries.map((link) => [`${link.from} ${link.to} ${link.output}`, link]));
}

function select(links: Map<string, LinkEntry>, wanted: (id: string) => boolean): LinkEntry[] {
  return [...links].filter(([id]) => wanted(id)).map(([, link]) => link);
}

function childOrders(links: LinkEntry[]) {
  const orders = new Map<string, { from: string; output: string; children: string[] }>();
  for (const { from, output, to } of links) {
    const id = `${from} ${output}`;
    const order = orders.get(id) ?? { from, output, children: [] };
    order.children.push(to);
    orders.set(id, order);
  }
  return orders;
}
