import { field } from "@/server/graph/field";
import { defineNode } from "./define";

export const filter = defineNode({
  type: "filter",
  title: "Filter",
  summary: "Goes on only when a condition holds.",
  icon: "filter",
  category: "flow",
  keywords: ["if", "condition", "else", "branch"],
  caption: "{when}",
  fields: { when: field.condition({ label: "Continue when", required: true }) },
  outputs: { next: { guard: "when" }, else: { fallback: true } },
  run: ({ config }) => ({ follow: config.when ? "next" : "else" }),
});
