import { field } from "@/server/graph/field";
import { defineNode } from "./define";

export const router = defineNode({
  type: "router",
  title: "Router",
  summary: "Takes the first route whose condition holds. Its branches meet again at done.",
  icon: "arrows-split",
  category: "flow",
  keywords: ["switch", "if", "case", "branch"],
  caption: "{routes}",
  fields: {
    routes: field.list({
      label: "Routes",
      help: "Checked from top to bottom. With no match, the run takes otherwise.",
      itemLabel: "Route",
      required: true,
      identity: "name",
      item: {
        name: field.text({ label: "Name", format: "name", required: true, placeholder: "refund" }),
        when: field.condition({ label: "When", required: true, lazy: true }),
      },
    }),
  },
  outputs: {
    route: { each: "routes", guard: "when", required: true },
    otherwise: { fallback: true },
    done: { kind: "done" },
  },
  run: ({ config, scope }) => ({
    follow: config.routes.find((route) => route.when(scope))?.name ?? "otherwise",
  }),
});
