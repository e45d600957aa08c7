import { z } from "zod";
import { nearest, shorten } from "@/server/expressions/wording";
import {
  DEFAULT_OUTPUT,
  linkSchema,
  localIdSchema,
  nodeSchema,
  valueSchema,
  type Link,
  type PipelineDocument,
  type PipelineNode,
} from "@/server/graph/document";
import { blocking, type Fault } from "@/server/graph/problem";
import { linkFault, outputOf } from "@/server/graph/tree";
import { refusalFor } from "@/server/pipelines/write-draft";
import { withoutPath, withPath } from "./config-path";

const addSchema = z.strictObject({
  op: z.literal("add"),
  node: nodeSchema.omit({ position: true }),
  after: localIdSchema.optional().describe("Its parent. It runs after the children that are there."),
  before: localIdSchema.optional().describe("Puts it between this node and that node's parent."),
  output: linkSchema.shape.output.describe(
    "With `after`, the parent's output; with `before`, the new node's. By default `next`.",
  ),
});

const changeSchema = z.strictObject({
  op: z.literal("change"),
  id: localIdSchema,
  label: nodeSchema.shape.label,
  set: z
    .record(z.string(), valueSchema)
    .optional()
    .describe(
      'New values by their path in the config: {"method": "PUT", "routes.0.when": "…"}. The index after a list\'s last adds an item.',
    ),
  unset: z.array(z.string()).max(500).optional().describe("Paths of fields or list items to remove."),
});

const removeSchema = z
  .strictObject({ op: z.literal("remove"), id: localIdSchema })
  .describe("Removes one node. The children of its `next` take its place; the others are left unconnected.");

const relinkSchema = linkSchema
  .extend({ op: z.literal("link") })
  .describe("Moves `to`, with all below it, under an output of `from`.");

export const editSchema = z.discriminatedUnion("op", [addSchema, changeSchema, removeSchema, relinkSchema]);

export type Edit = z.infer<typeof editSchema>;

/** Why one edit can't be made. */
class EditFault extends Error {
  constructor(
    readonly fault: Fault,
    readonly node?: string,
  ) {
    super(fault.message);
  }
}

/** Makes the edits in order, each on the result of those before it. */
export function applyEdits(document: PipelineDocument, edits: Edit[]): PipelineDocument {
  return edits.reduce((edited, edit, index) => {
    try {
      return applyEdit(edited, edit);
    } catch (error) {
      if (!(error instanceof EditFault)) throw error;
      const problem = blocking("invalid_config", { node: error.node, ...error.fault });
      throw refusalFor(`\`edits.${index}\` (${edit.op}) can't be made.`, "invalid_config", [problem]);
    }
  }, document);
}

function applyEdit(document: PipelineDocument, edit: Edit): PipelineDocument {
  switch (edit.op) {
    case "add":
      return add(document, edit);
    case "change":
      return change(document, edit);
    case "remove":
      return remove(document, edit.id);
    case "link":
      return attach(document, linkOf(edit.from, edit.output, edit.to));
  }
}

function add(document: PipelineDocument, { node, after, before, output }: z.infer<typeof addSchema>) {
  if (document.nodes.some(({ id }) => id === node.id)) {
    const fix = 'Give the new node another id, or use the op "change".';
    throw new EditFault({ message: `A node already has the id "${node.id}".`, fix }, node.id);
  }
  if (after && before) {
    const fix = "Give one. `before` alone puts the node between that one and its parent.";
    throw new EditFault({ message: "It has both `after` and `before`.", fix }, node.id);
  }

  const added = { ...document, nodes: [...document.nodes, node] };
  if (after) return attach(added, linkOf(after, output, node.id));
  if (!before) return added;
  const links = added.links.map((link) => (link.to === before ? { ...link, to: node.id } : link));
  return attach({ ...added, links }, linkOf(node.id, output, before));
}

function change(document: PipelineDocument, edit: z.infer<typeof changeSchema>): PipelineDocument {
  const node = { ...find(document, edit.id) };
  if (edit.label !== undefined) node.label = edit.label;

  for (const [path, value] of Object.entries(edit.set ?? {})) {
    node.config = withPath(node.config ?? {}, path, value) ?? refusePath(node, path);
  }
  // From the last item of a list to its first, so that each index means what it did when it was written.
  const unset = edit.unset?.toSorted((a, b) => b.localeCompare(a, "en", { numeric: true })) ?? [];
  for (const path of unset) node.config = withoutPath(node.config ?? {}, path) ?? refusePath(node, path);

  return { ...document, nodes: document.nodes.map((each) => (each.id === node.id ? node : each)) };
}

function refusePath(node: PipelineNode, path: string): never {
  const fault = {
    message: `Its config has no place \`${shorten(path)}\`.`,
    fix: "Use a path inside the config, such as `url` or `routes.0.when`, or set the whole field.",
  };
  throw new EditFault(fault, node.id);
}

function remove(document: PipelineDocument, id: string): PipelineDocument {
  const node = find(document, id);
  const heirs = document.links.filter((link) => link.from === id && outputOf(link) === DEFAULT_OUTPUT);
  const links = document.links
    .flatMap((link) => (link.to === id ? heirs.map(({ to }) => ({ ...link, to })) : [link]))
    .filter((link) => link.from !== id && link.to !== id);
  return { nodes: document.nodes.filter((each) => each !== node), links };
}

function attach(document: PipelineDocument, link: Link): PipelineDocument {
  find(document, link.from);
  find(document, link.to);
  const loose = { ...document, links: document.links.filter(({ to }) => to !== link.to) };
  const message = linkFault(loose, link);
  if (message) throw new EditFault({ message, fix: "Link it under another node." }, link.to);
  return { ...loose, links: [...loose.links, link] };
}

function linkOf(from: string, output: string | undefined, to: string): Link {
  return output === undefined ? { from, to } : { from, output, to };
}

function find({ nodes }: PipelineDocument, id: string): PipelineNode {
  const node = nodes.find((each) => each.id === id);
  if (node) return node;
  const ids = nodes.map((each) => each.id);
  const meant = nearest(id, ids);
  const fix = meant ? `The nearest is "${meant}".` : `Use one of ${ids.slice(0, 30).join(", ")}.`;
  throw new EditFault({ message: `No node has the id "${id}".`, fix });
}
