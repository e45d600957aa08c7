import { objectWith, webhookStart, type Template } from "./template";

const sample = { order: "A-1042", price: 64.5, count: 3 };
const shape = objectWith({
  order: { type: "string" },
  price: { type: "number" },
  count: { type: "integer" },
});

export const routeOrders: Template = {
  id: "route-orders",
  name: "Route orders by size",
  summary: "Works out an order's total, holds a large one for review, and accepts the rest.",
  sample,
  document: {
    nodes: [
      webhookStart(shape, sample),
      {
        id: "total",
        type: "set",
        label: "Work out the total",
        config: {
          values: [{ key: "exchange.total", value: "{{ round(input.body.price * input.body.count, 2) }}" }],
        },
      },
      {
        id: "size",
        type: "router",
        label: "How large?",
        config: { routes: [{ name: "large", when: "exchange.total > 100" }] },
      },
      {
        id: "hold",
        type: "respond",
        label: "Hold for review",
        config: { body: { order: "{{ input.body.order }}", total: "{{ exchange.total }}", status: "held" } },
      },
      {
        id: "accept",
        type: "respond",
        label: "Accept",
        config: {
          body: { order: "{{ input.body.order }}", total: "{{ exchange.total }}", status: "accepted" },
        },
      },
    ],
    links: [
      { from: "start", to: "total" },
      { from: "total", to: "size" },
      { from: "size", output: "large", to: "hold" },
      { from: "size", output: "otherwise", to: "accept" },
    ],
  },
};
