import type { TypeSource } from "@/server/graph/contract";
import { configurableKey, field } from "@/server/graph/field";
import { defineNode } from "./define";
import { StepFailure } from "./failure";
import { MAX_TURNS } from "./foreach";

const firstState: TypeSource = { from: "field", field: "initial" };
const stateType: TypeSource = {
  from: "union",
  of: [firstState, { from: "field", field: "advance", otherwise: firstState }],
};

export const repeat = defineNode({
  type: "repeat",
  title: "Repeat",
  summary: "Runs its body until a condition holds, as for paging through an API.",
  icon: "repeat",
  category: "flow",
  keywords: ["loop", "while", "until", "paging", "pagination"],
  caption: "until {until}",
  fields: {
    state: field.key({
      label: "Name the state",
      help: "What changes from turn to turn, such as a page number or a cursor. The body reads it.",
      default: "exchange.state",
    }),
    initial: field.template({
      label: "First state",
      help: "For page numbers, type 1. Left empty, it is null.",
      placement: "value",
      default: null,
    }),
    advance: field.expression({
      label: "Next state",
      help: "Read after each turn but the last, such as exchange.state + 1. Left empty, the state stays as it is.",
      after: "body",
    }),
    until: field.condition({
      label: "Stop when",
      help: "Read after each turn, with the keys of the body. Draw the body first, to choose from them.",
      required: true,
      after: "body",
    }),
    collect: field.expression({
      label: "Collect",
      help: "Read after each turn, and added to the list: one page's items, for example.",
      after: "body",
    }),
    output: field.key({ label: "Save the list as", placeholder: "exchange.pages" }),
    max: field.number({
      label: "Most turns",
      help: "The step fails if the condition still doesn't hold after this many.",
      integer: true,
      min: 1,
      max: MAX_TURNS,
      default: 100,
      advanced: true,
    }),
  },
  outputs: { body: { kind: "body", required: true }, done: { kind: "done" } },
  produces: [
    configurableKey("state", stateType, { outputs: ["body"] }),
    configurableKey(
      "output",
      { from: "list", of: { from: "field", field: "collect" } },
      { outputs: ["done"] },
    ),
  ],
  async run({ config, loop }) {
    const collected = await loop({
      output: "body",
      turns: config.max,
      initial: config.initial,
      keys: (_turn, state) => ({ [config.state]: state }),
      after(scope, turn) {
        const collected = config.collect?.(scope);
        if (config.until(scope)) return { collected, last: true };
        if (turn + 1 < config.max) return { collected, carried: config.advance?.(scope) };
        throw new StepFailure(
          "loop_limit",
          `Its condition still didn't hold after ${config.max} turns. Check "Stop when", or raise "Most turns" (max).`,
        );
      },
    });
    return config.output ? { keys: { [config.output]: collected } } : {};
  },
});
