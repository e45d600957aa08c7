import type { PipelineNode } from "@/server/graph/document";
import { objectWith, webhookStart, type Template } from "./template";

const sample = { subject: "Charged twice", text: "My invoice shows the same payment two times." };
const shape = objectWith({ subject: { type: "string" }, text: { type: "string" } });

function assign(team: string, hours: number): PipelineNode {
  const values = [
    { key: "exchange.team", value: team },
    { key: "exchange.hours", value: hours },
  ];
  return { id: team, type: "set", label: `Assign to ${team}`, config: { values } };
}

export const triageTickets: Template = {
  id: "triage-tickets",
  name: "Triage support tickets",
  summary: "Picks a team by the words in a ticket. The branches meet again to give one answer.",
  sample,
  document: {
    nodes: [
      webhookStart(shape, sample),
      {
        id: "topic",
        type: "router",
        label: "What is it about?",
        config: {
          routes: [
            { name: "outage", when: "matches(input.body.text, '(?i)outage|is down|not working')" },
            { name: "money", when: "matches(input.body.text, '(?i)invoice|payment|refund')" },
          ],
        },
      },
      assign("engineering", 1),
      assign("billing", 8),
      assign("support", 24),
      {
        id: "answer",
        type: "respond",
        label: "Confirm",
        config: {
          body: {
            subject: "{{ input.body.subject }}",
            team: "{{ exchange.team }}",
            answer_within_hours: "{{ exchange.hours }}",
          },
        },
      },
    ],
    links: [
      { from: "start", to: "topic" },
      { from: "topic", output: "outage", to: "engineering" },
      { from: "topic", output: "money", to: "billing" },
      { from: "topic", output: "otherwise", to: "support" },
      { from: "topic", output: "done", to: "answer" },
    ],
  },
};
