import { field } from "@/server/graph/field";
import { defineNode } from "./define";

export const respond = defineNode({
  type: "respond",
  title: "Respond",
  summary: "Answers whoever started the run. The first answer is the run's output.",
  icon: "arrow-back-up",
  category: "action",
  caption: "{status} {body}",
  fields: {
    body: field.template({ label: "Body", placement: "value" }),
    status: field.number({ label: "Status", integer: true, min: 200, max: 599, default: 200 }),
    headers: field.template({ label: "Headers", placement: "headers", advanced: true }),
  },
  outputs: { next: {} },
  run({ config, respond }) {
    respond({ status: config.status, headers: config.headers ?? {}, body: config.body });
    return {};
  },
});
