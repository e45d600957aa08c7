import { contracts } from "@/server/contracts";
import { PROMPT, TEXT } from "@/server/expressions/types";
import type { Contracts, NodeContract, ReceiverContract } from "@/server/graph/contract";
import { configurableKey, field, fixedKey } from "@/server/graph/field";

const described = { summary: "For tests.", icon: "box" };

const desk: ReceiverContract = {
  ...described,
  kind: "desk",
  title: "Desk",
  hasUrl: false,
  fields: {
    cron: field.text({ label: "Cron", format: "cron" }),
    timezone: field.text({ label: "Time zone", format: "timezone" }),
  },
  produces: [fixedKey("input.text", TEXT)],
};

const hotline: ReceiverContract = {
  ...desk,
  kind: "hotline",
  title: "Hotline",
  pro: true,
  fields: { line: field.text({ label: "Line", required: true }) },
};

const persona: NodeContract = {
  ...described,
  type: "persona",
  title: "Persona",
  category: "agent",
  effect: false,
  fields: {},
  outputs: [{ name: "next", kind: "exit" }],
  produces: [fixedKey("exchange.persona", PROMPT)],
};

const oracle: NodeContract = {
  ...persona,
  type: "oracle",
  title: "Oracle",
  pro: true,
  fields: {
    choices: field.strings({ label: "Choices" }),
    instructions: field.key({ label: "Instructions", reads: PROMPT }),
    output: field.key({ label: "Output", default: "exchange.verdict" }),
    tools: field.list({
      label: "Tools",
      itemLabel: "Tool",
      identity: "name",
      item: {
        name: field.text({ label: "Name", format: "name", required: true }),
        token: field.secret({ label: "Token" }),
      },
    }),
  },
  produces: [
    configurableKey("output", {
      from: "declared",
      field: "choices",
      otherwise: { from: "fixed", type: TEXT },
    }),
  ],
};

/** The real contracts, and some that no code knows of: whatever handles those is driven by their data alone. */
export const sampleContracts: Contracts = {
  nodes: [...contracts().nodes, persona, oracle],
  receivers: [...contracts().receivers, desk, hotline],
};
