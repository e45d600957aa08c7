import { TEXT } from "@/server/expressions/types";
import { isObject, type ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { fixedKey } from "@/server/graph/field";
import {
  dataTypeField,
  messageType,
  multipleField,
  ofPortType,
  portField,
} from "@/server/nodes/portal/fields";
import type { PickedUp } from "@/server/nodes/ports";
import { defineReceiver } from "./define";

/** The keys of a run that a message starts. */
export function inputOf({ id, text, from, conversation }: PickedUp): ValueObject {
  return { text, message: { id, text, from }, conversation: conversation ?? "" };
}

export const portal = defineReceiver({
  kind: "portal",
  title: "Portal",
  summary: "Starts a run for each message that a route brings to this port.",
  icon: "door",
  pro: true,
  hasUrl: false,
  fields: {
    port: { ...portField, port: { action: "start" } },
    data_type: dataTypeField,
    multiple: multipleField,
  },
  produces: [
    fixedKey(
      "input.text",
      ofPortType((text) => text),
      { help: "The message's text." },
    ),
    fixedKey("input.message", messageType, {
      help: "The message, with the name of the pipeline that sent it.",
    }),
    fixedKey("input.conversation", TEXT, { help: "The sender's conversation; empty if it has none." }),
  ],
  open: () => ({
    sample: () => "Hello",
    payloadOf: (input) => input.text ?? "",
    fromPayload(payload, original) {
      const text = isObject(payload) ? payload.text : payload;
      if (typeof text !== "string")
        throw new Refusal(
          "invalid",
          'Only text passes through a portal. Give the payload as text, such as "Hello".',
        );
      const message = isObject(original?.message) ? original.message : { id: "", from: "" };
      return { input: { text, message: { ...message, text }, conversation: original?.conversation ?? "" } };
    },
  }),
});
