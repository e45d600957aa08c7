import { field } from "@/server/graph/field";
import { defineNode } from "./define";

export const YEAR_SECONDS = 366 * 24 * 3600;

export const wait = defineNode({
  type: "wait",
  title: "Wait",
  summary: "Pauses this branch for a time. The wait survives restarts.",
  icon: "hourglass",
  category: "flow",
  keywords: ["delay", "sleep", "timer"],
  caption: "{seconds}",
  fields: {
    seconds: field.number({ label: "Wait for", unit: "seconds", required: true, min: 0, max: YEAR_SECONDS }),
  },
  outputs: { next: {} },
  async run({ config: { seconds }, wait }) {
    await wait({
      name: "timer",
      kind: "timer",
      seconds,
      request: { seconds },
      placeholder: { outcome: "timeout" },
    });
    return {};
  },
});
