import type { PipelineDocument } from "@/server/graph/document";
import { chatStart, reportFailure, type Template } from "./template";

const port = "расчёт-цены";

const calculator: PipelineDocument = {
  nodes: [
    { id: "start", type: "start", config: { receivers: [{ id: "door", kind: "portal", config: { port } }] } },
    {
      id: "read",
      type: "set",
      label: "Read the quantity",
      config: {
        values: [{ key: "exchange.count", value: "{{ int(default(match(input.text, r'\\d{1,6}'), '0')) }}" }],
      },
    },
    { id: "known", type: "filter", label: "Is there one?", config: { when: "exchange.count > 0" } },
    {
      id: "price",
      type: "set",
      label: "Cheaper from 100",
      config: { values: [{ key: "exchange.each", value: "{{ exchange.count >= 100 ? 9.5 : 12 }}" }] },
    },
    {
      id: "quote",
      type: "portal",
      label: "Reply with the price",
      config: {
        port,
        action: "reply",
        text: "{{ exchange.count }} × €{{ fixed(exchange.each, 2) }} = €{{ fixed(exchange.count * exchange.each, 2) }}",
      },
    },
    {
      id: "how-many",
      type: "portal",
      label: "Ask how many",
      config: { port, action: "reply", text: "How many T-shirts do you need? Write a number." },
    },
  ],
  links: [
    { from: "start", to: "read" },
    { from: "read", to: "known" },
    { from: "known", to: "price" },
    { from: "price", to: "quote" },
    { from: "known", output: "else", to: "how-many" },
  ],
};

export const askCalculator: Template = {
  id: "ask-calculator",
  name: "Price bot",
  summary: "Two canvases: a chat bot asks a price calculator through a portal. It needs no model.",
  sample: { text: "How much are 25 T-shirts?" },
  helper: { name: "Price calculator", document: calculator },
  document: {
    nodes: [
      chatStart("Printed T-shirts", "Hello! Tell me how many T-shirts you need, and I'll give you a price."),
      {
        id: "ask",
        type: "portal",
        label: "Ask the calculator",
        config: {
          port,
          action: "ask",
          text: "{{ input.text }}",
          output: "exchange.price",
          timeout_seconds: 20,
        },
      },
      { id: "answer", type: "channel", label: "Give the price", config: { text: "{{ exchange.price }}" } },
      {
        id: "apologise",
        type: "channel",
        label: "Apologise",
        config: { text: "Sorry, I can't work out a price just now. Please try again in a minute." },
      },
      reportFailure,
    ],
    links: [
      { from: "start", to: "ask" },
      { from: "ask", to: "answer" },
      { from: "ask", output: "error", to: "apologise" },
      { from: "apologise", to: "report" },
    ],
  },
};
