import { TEXT } from "@/server/expressions/types";
import { configurableKey } from "@/server/graph/field";
import { answerFormOf } from "./agent/answer-form";
import { converse } from "./agent/converse";
import { agentFields } from "./agent/fields";
import { recall, remember } from "./agent/memory";
import { openToolbox } from "./agent/toolbox";
import { defineNode } from "./define";
import { promptText } from "./role";

/** Some providers refuse an empty message, and a photo with no caption gives one. */
const NO_TEXT = "(The message has no text.)";

export const agent = defineNode({
  type: "agent",
  title: "Agent",
  summary: "Asks a model to answer, classify or extract, with tools and memory.",
  icon: "sparkles",
  category: "agent",
  keywords: ["ai", "llm", "gpt", "knowledge", "rag", "prompt"],
  caption: "{mission}",
  effect: { timeoutSeconds: 120, retries: 2 },
  fields: agentFields,
  outputs: { next: {} },
  produces: [
    configurableKey("output", {
      from: "declared",
      field: "shape",
      otherwise: { from: "declared", field: "choices", otherwise: { from: "fixed", type: TEXT } },
    }),
  ],
  async run(context) {
    const { config, run } = context;
    const form = answerFormOf(config);
    const brief = [promptText(run, config.role), promptText(run, config.mission), config.instructions];
    const { value, turn } = await converse(context, {
      system: [...brief, form.instruction].filter(Boolean).join("\n\n"),
      remembered: await recall(context),
      input: config.input.trim() === "" ? NO_TEXT : config.input,
      toolbox: await openToolbox(context),
      form,
    });
    await remember(context, turn);
    return { keys: { [config.output]: value } };
  },
});
