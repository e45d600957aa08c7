import { PROMPT } from "@/server/expressions/types";
import type { ValueObject } from "@/server/expressions/value";
import { configurableKey, field } from "@/server/graph/field";
import { frozenText } from "@/server/graph/prompts";
import { defineNode } from "./define";
import { StepFailure } from "./failure";

export const role = defineNode({
  type: "role",
  title: "Role",
  summary: "Puts a role's text under a key, to give to an agent as extra instructions.",
  icon: "id-badge-2",
  category: "agent",
  keywords: ["prompt", "persona"],
  caption: "{role}",
  fields: {
    role: field.reference({ label: "Role", to: "role", required: true }),
    output: field.key({ label: "Save its text as", placeholder: "exchange.instructions", required: true }),
  },
  outputs: { next: {} },
  produces: [configurableKey("output", PROMPT)],
  run: ({ config, run }) => ({ keys: { [config.output]: promptText(run, config.role) } }),
});

/** A role's or a mission's text, as the run's version froze it. */
export function promptText(run: { frozen: ValueObject }, id: string): string {
  const text = frozenText(run.frozen, id);
  if (text !== undefined) return text;
  throw new StepFailure("missing_reference", "This node's role or mission doesn't exist. Choose another.");
}
