import { objectWith, webhookStart, type Template } from "./template";

const sample = { email: "  Buyer@Example.com ", message: "Please send me your prices. " };
const shape = objectWith({ email: { type: "string" }, message: { type: "string" } });

export const cleanLeads: Template = {
  id: "clean-leads",
  name: "Clean up a contact form",
  summary: "Tidies what a visitor typed, and turns away an address that can't be right.",
  sample,
  document: {
    nodes: [
      webhookStart(shape, sample),
      {
        id: "tidy",
        type: "set",
        label: "Tidy the fields",
        config: {
          values: [
            { key: "exchange.email", value: "{{ lower(trim(input.body.email)) }}" },
            { key: "exchange.note", value: "{{ trim(input.body.message) }}" },
          ],
        },
      },
      {
        id: "check",
        type: "filter",
        label: "Is it an address?",
        config: { when: "matches(exchange.email, r'^[^@ ]+@[^@ ]+[.][a-z]+$')" },
      },
      {
        id: "keep",
        type: "respond",
        label: "Give the clean lead",
        config: {
          body: {
            email: "{{ exchange.email }}",
            domain: "{{ split(exchange.email, '@')[1] }}",
            message: "{{ exchange.note }}",
          },
        },
      },
      {
        id: "refuse",
        type: "respond",
        label: "Turn it away",
        config: { status: 422, body: { error: "Check the email address, and send the form again." } },
      },
    ],
    links: [
      { from: "start", to: "tidy" },
      { from: "tidy", to: "check" },
      { from: "check", to: "keep" },
      { from: "check", output: "else", to: "refuse" },
    ],
  },
};
