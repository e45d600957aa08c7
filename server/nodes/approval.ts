import { objectOf, TEXT } from "@/server/expressions/types";
import { isObject } from "@/server/expressions/value";
import { field, fixedKey } from "@/server/graph/field";
import { defineNode } from "./define";
import { YEAR_SECONDS } from "./wait";

const decisionType = objectOf({
  decision: { kind: "text", choices: ["approved", "rejected", "timeout"] },
  comment: TEXT,
  by: TEXT,
});

export const approval = defineNode({
  type: "approval",
  title: "Approval",
  summary: "Puts a question in the Inbox, and waits for a member's decision.",
  icon: "user-check",
  category: "flow",
  keywords: ["human", "review", "confirm", "hand over"],
  caption: "{question}",
  fields: {
    question: field.template({ label: "Question", placement: "text", required: true }),
    timeout_seconds: field.number({
      label: "Give up after",
      help: "Left empty, it waits until someone decides.",
      unit: "seconds",
      min: 0.01,
      max: YEAR_SECONDS,
    }),
  },
  outputs: { approved: { required: true }, rejected: {}, timeout: {} },
  produces: [
    fixedKey("exchange.approval", decisionType, { help: "The decision, its comment, and who made it." }),
  ],
  async run({ config, wait }) {
    const completion = await wait({
      name: "decision",
      kind: "approval",
      seconds: config.timeout_seconds,
      subject: config.question,
      request: { question: config.question },
      placeholder: { outcome: "done", value: { decision: "approved", comment: "", by: "" } },
    });
    const decided =
      completion.outcome === "done" && isObject(completion.value) ? completion.value : undefined;
    const approval = decided ?? { decision: "timeout", comment: "", by: "" };
    return { follow: String(approval.decision), keys: { "exchange.approval": approval } };
  },
});
