import type { ValueObject } from "@/server/expressions/value";
import { configurableKey, field } from "@/server/graph/field";
import { defineNode } from "./define";

export const set = defineNode({
  type: "set",
  title: "Set",
  summary: "Computes values, and names them for the nodes that follow.",
  icon: "variable",
  category: "data",
  keywords: ["code", "variable", "edit fields", "transform", "function"],
  caption: "{values}",
  fields: {
    values: field.list({
      label: "Values",
      itemLabel: "Value",
      required: true,
      identity: "key",
      item: {
        key: field.key({ label: "Key", required: true, placeholder: "exchange.total" }),
        value: field.template({ label: "Value", placement: "value", required: true }),
      },
    }),
  },
  outputs: { next: {} },
  produces: [configurableKey("key", { from: "field", field: "value" }, { list: "values" })],
  run({ config }) {
    const keys: ValueObject = {};
    for (const { key, value } of config.values) keys[key] = value;
    return { keys };
  },
});
