import { PROMPT } from "@/server/expressions/types";
import type { ConfigOf } from "@/server/graph/config";
import { field } from "@/server/graph/field";
import type { NodeContext } from "../context";
import { toolsField } from "./tools/registry";

export const agentFields = {
  role: field.reference({ label: "Role", placeholder: "Who the agent is", to: "role", required: true }),
  mission: field.reference({
    label: "Mission",
    placeholder: "What it must do here",
    to: "mission",
    required: true,
  }),
  model: field.reference({ label: "Model", to: "model", required: true }),
  input: field.template({
    label: "Input",
    help: "The message that it answers.",
    placement: "text",
    default: "{{ input.text }}",
  }),
  output: field.key({ label: "Save the answer as", placeholder: "exchange.answer", required: true }),
  choices: field.strings({
    label: "Choices",
    help: "It answers with exactly one of these. With no choices and no shape, it answers with text.",
    excludes: "shape",
  }),
  shape: field.shape({
    label: "Shape",
    help: "It answers with a value of this shape.",
    excludes: "choices",
  }),
  tools: toolsField,
  memory: field.boolean({
    label: "Remember the conversation",
    help: "Each conversation is kept apart. A run with no conversation has no memory.",
    default: true,
  }),
  memory_turns: field.number({
    label: "Turns to remember",
    help: "A turn is a message, its tool calls and its answer.",
    integer: true,
    min: 1,
    max: 100,
    default: 10,
    when: { field: "memory", is: [true] },
    advanced: true,
  }),
  instructions: field.key({
    label: "Extra instructions",
    help: "A key of type prompt, such as a Role node gives.",
    reads: PROMPT,
    advanced: true,
  }),
  fallback: field.reference({
    label: "Fallback model",
    help: "It takes over at once when the model fails.",
    to: "model",
    advanced: true,
  }),
  tool_rounds: field.number({
    label: "Rounds of tool calls",
    help: "After this many, the agent has to answer.",
    integer: true,
    min: 1,
    max: 50,
    default: 8,
    advanced: true,
  }),
  temperature: field.number({
    label: "Temperature",
    help: "Lower is steadier. Left empty, it is the model's own.",
    min: 0,
    max: 2,
    advanced: true,
  }),
  max_tokens: field.number({
    label: "Longest answer",
    unit: "tokens",
    integer: true,
    min: 16,
    max: 200_000,
    advanced: true,
  }),
};

export type AgentContext = NodeContext<ConfigOf<typeof agentFields>>;
