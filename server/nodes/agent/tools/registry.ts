import type { Field, Fields } from "@/server/graph/contract";
import { field } from "@/server/graph/field";
import { StepFailure } from "../../failure";
import { calculator } from "./calculator";
import type { Named, Tool, ToolContext, ToolKind } from "./define";
import { http } from "./http";
import { knowledge } from "./knowledge";
import { mcp } from "./mcp";
import { portal } from "./portal";
import { readPipeline } from "./read-pipeline";
import { subpipeline } from "./subpipeline";
import { time } from "./time";

/** In the order that the inspector offers them. */
const kinds: ToolKind[] = [knowledge, http, subpipeline, portal, mcp, time, calculator, readPipeline];

/** Every kind's fields, each applying only to the kinds that declare it. */
function fieldsByKind(): Fields {
  const declared = kinds.flatMap(({ fields }) => Object.entries(fields));
  const entries = declared.map(([name, own]): [string, Field] => {
    const is = kinds.filter(({ fields }) => name in fields).map(({ kind }) => kind);
    return [name, { ...own, when: own.when ?? { field: "kind", is } }];
  });
  return Object.fromEntries(entries);
}

export const toolsField = field.list({
  label: "Tools",
  itemLabel: "Tool",
  identity: "name",
  kinds: kinds.map(({ kind, title, summary, icon, pro }) => ({ kind, title, summary, icon, pro })),
  item: {
    kind: field.choice({
      label: "Kind",
      choices: kinds.map(({ kind }) => kind),
      proChoices: kinds.filter(({ pro }) => pro).map(({ kind }) => kind),
      labels: Object.fromEntries(kinds.map(({ kind, title }) => [kind, title])),
      required: true,
    }),
    name: field.text({ label: "Name", format: "name", placeholder: "find_order", required: true }),
    description: field.text({
      label: "When to use it",
      help: "The model reads the name and this to decide.",
      multiline: true,
    }),
    ...fieldsByKind(),
  },
});

export function offerTools(config: Named & { kind: string }, context: ToolContext): Tool[] | Promise<Tool[]> {
  const found = kinds.find(({ kind }) => kind === config.kind);
  if (!found)
    throw new StepFailure(
      "unknown_type",
      `This edition has no tool of kind "${config.kind}". Remove it, and publish.`,
    );
  // The config was compiled from the fields that its kind declares.
  return found.offer(config as never, context);
}
