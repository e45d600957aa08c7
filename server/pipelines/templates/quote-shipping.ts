import type { PipelineNode } from "@/server/graph/document";
import { objectWith, webhookStart, type Template } from "./template";

const sample = { weight_kg: 4, distance_km: 300 };
const shape = objectWith({ weight_kg: { type: "number" }, distance_km: { type: "number" } });

function quote(carrier: string, formula: string): PipelineNode {
  const values = [{ key: `exchange.${carrier}`, value: `{{ round(${formula}, 2) }}` }];
  return { id: carrier, type: "set", label: `Quote by ${carrier}`, config: { values } };
}

export const quoteShipping: Template = {
  id: "quote-shipping",
  name: "Compare shipping quotes",
  summary: "Prices two carriers side by side, and answers with the cheaper.",
  sample,
  document: {
    nodes: [
      webhookStart(shape, sample),
      { id: "both", type: "parallel", label: "Ask both", config: {} },
      quote("post", "5 + input.body.weight_kg * 2.5"),
      quote("courier", "8 + input.body.distance_km * 0.02"),
      {
        id: "answer",
        type: "respond",
        label: "Give the cheaper",
        config: {
          body: {
            carrier: "{{ exchange.post <= exchange.courier ? 'post' : 'courier' }}",
            price: "{{ min([exchange.post, exchange.courier]) }}",
          },
        },
      },
    ],
    links: [
      { from: "start", to: "both" },
      { from: "both", output: "branches", to: "post" },
      { from: "both", output: "branches", to: "courier" },
      { from: "both", output: "done", to: "answer" },
    ],
  },
};
