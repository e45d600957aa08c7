import { objectWith, webhookStart, type Template } from "./template";

const sample = {
  tax_rate: 0.2,
  lines: [
    { item: "Desk lamp", price: 39.5, count: 2 },
    { item: "Bulb", price: 3.5, count: 6 },
  ],
};
const line = objectWith({ item: { type: "string" }, price: { type: "number" }, count: { type: "integer" } });
const shape = objectWith({ tax_rate: { type: "number" }, lines: { type: "array", items: line } });

export const totalInvoice: Template = {
  id: "total-invoice",
  name: "Total an invoice",
  summary: "Loops over an invoice's lines, collects their amounts, and adds the tax.",
  sample,
  document: {
    nodes: [
      webhookStart(shape, sample),
      {
        id: "lines",
        type: "foreach",
        label: "For each line",
        config: {
          items: "input.body.lines",
          item: "exchange.line",
          collect: "exchange.amount",
          output: "exchange.amounts",
        },
      },
      {
        id: "price",
        type: "set",
        label: "Price the line",
        config: {
          values: [{ key: "exchange.amount", value: "{{ exchange.line.price * exchange.line.count }}" }],
        },
      },
      {
        id: "answer",
        type: "respond",
        label: "Give the totals",
        config: {
          body: {
            amounts: "{{ exchange.amounts }}",
            net: "{{ round(sum(exchange.amounts), 2) }}",
            total: "{{ round(sum(exchange.amounts) * (1 + input.body.tax_rate), 2) }}",
          },
        },
      },
    ],
    links: [
      { from: "start", to: "lines" },
      { from: "lines", output: "body", to: "price" },
      { from: "lines", output: "done", to: "answer" },
    ],
  },
};
