import type { PipelineNode } from "@/server/graph/document";
import { objectWith, webhookStart, type Template } from "./template";

const sample = { order: "A-1042", amount: 180, reason: "It arrived broken." };
const shape = objectWith({
  order: { type: "string" },
  amount: { type: "number" },
  reason: { type: "string" },
});

function record(outcome: string, label: string): PipelineNode {
  return {
    id: outcome,
    type: "set",
    label,
    config: { values: [{ key: "exchange.outcome", value: outcome }] },
  };
}

export const approveRefunds: Template = {
  id: "approve-refunds",
  name: "Approve large refunds",
  summary: "Grants a small refund at once. A large one waits in the Inbox until a member decides.",
  sample,
  document: {
    nodes: [
      webhookStart(shape, sample),
      { id: "large", type: "filter", label: "More than 50?", config: { when: "input.body.amount > 50" } },
      {
        id: "pending",
        type: "respond",
        label: "Say it's in review",
        config: { body: { order: "{{ input.body.order }}", refund: "in review" } },
      },
      {
        id: "ask",
        type: "approval",
        label: "Ask the team",
        config: {
          question:
            "Refund {{ input.body.amount }} for order {{ input.body.order }}? {{ input.body.reason }}",
        },
      },
      record("refunded", "Mark as refunded"),
      record("declined", "Mark as declined"),
      {
        id: "grant",
        type: "respond",
        label: "Grant it",
        config: { body: { order: "{{ input.body.order }}", refund: "granted" } },
      },
    ],
    links: [
      { from: "start", to: "large" },
      { from: "large", to: "pending" },
      { from: "pending", to: "ask" },
      { from: "ask", output: "approved", to: "refunded" },
      { from: "ask", output: "rejected", to: "declined" },
      { from: "large", output: "else", to: "grant" },
    ],
  },
};
