import { ANY, listOf } from "@/server/expressions/types";
import type { Value } from "@/server/expressions/value";
import type { TypeSource } from "@/server/graph/contract";
import { configurableKey, field } from "@/server/graph/field";
import { defineNode } from "./define";
import { StepFailure } from "./failure";

export const MAX_TURNS = 10_000;

const itemType: TypeSource = { from: "item", of: { from: "field", field: "items" } };

export const foreach = defineNode({
  type: "foreach",
  title: "For each",
  summary: "Runs its body for each item of a list, then goes on at done with what it collected.",
  icon: "list-numbers",
  category: "flow",
  keywords: ["loop", "iterate", "split", "batch", "map"],
  caption: "{items}",
  fields: {
    items: field.expression({
      label: "Items",
      required: true,
      expects: listOf(ANY),
      placeholder: "input.body.items",
    }),
    item: field.key({ label: "Name each item", default: "exchange.item" }),
    collect: field.expression({
      label: "Collect",
      help: "Read after each item's body. Left empty, the item itself is collected.",
      after: "body",
    }),
    output: field.key({ label: "Save the list as", placeholder: "exchange.results" }),
    concurrency: field.number({
      label: "Items at once",
      help: "The collected list keeps the items' order however many run at once.",
      integer: true,
      min: 1,
      max: 100,
      default: 1,
      advanced: true,
    }),
  },
  outputs: { body: { kind: "body", required: true }, done: { kind: "done" } },
  produces: [
    configurableKey("item", itemType, { outputs: ["body"] }),
    configurableKey(
      "output",
      { from: "list", of: { from: "field", field: "collect", otherwise: itemType } },
      { outputs: ["done"] },
    ),
  ],
  async run({ config, loop }) {
    // The field expects a list, and the runtime has checked that.
    const items = config.items as Value[];
    if (items.length > MAX_TURNS) {
      const count = items.length.toLocaleString("en");
      throw new StepFailure(
        "loop_limit",
        `The list has ${count} items, and a loop takes at most 10,000. Split it.`,
      );
    }

    const { collect, output } = config;
    const collected = await loop({
      output: "body",
      turns: items.length,
      concurrency: config.concurrency,
      keys: (turn) => ({ [config.item]: items[turn] ?? null }),
      after: collect && ((scope) => ({ collected: collect(scope) })),
    });
    return output ? { keys: { [output]: collect ? collected : items } } : {};
  },
});
