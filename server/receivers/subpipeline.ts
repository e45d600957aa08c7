import { ANY, TEXT } from "@/server/expressions/types";
import type { ValueObject } from "@/server/expressions/value";
import { field, fixedKey } from "@/server/graph/field";
import { payloadCheck } from "./check-payload";
import { defineReceiver } from "./define";

export const subpipeline = defineReceiver({
  kind: "subpipeline",
  title: "Sub-pipeline",
  summary: "Lets other pipelines of this cabinet call this one.",
  icon: "subtask",
  hasUrl: false,
  fields: {
    secret: field.secret({
      label: "Secret",
      help: "When one is set, a caller must have the same.",
      onDelete: "Every pipeline of this cabinet will be able to call this one.",
    }),
    shape: field.shape({ label: "Payload shape", help: "A call whose payload doesn't fit it fails." }),
  },
  produces: [
    fixedKey(
      "input.body",
      { from: "declared", field: "shape", otherwise: { from: "fixed", type: ANY } },
      { help: "The caller's payload." },
    ),
    fixedKey("input.conversation", TEXT, {
      optional: true,
      help: "The caller's conversation, if it has one.",
    }),
  ],
  open(config) {
    const checkPayload = payloadCheck(config.shape);
    return {
      sample: () => ({ message: "Hello" }),
      payloadOf: (input) => input.body ?? null,
      fromPayload(body, original) {
        checkPayload(body);
        const input: ValueObject = { body };
        if (original?.conversation !== undefined) input.conversation = original.conversation;
        return { input };
      },
    };
  },
});
