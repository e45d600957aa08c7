import { TEXT } from "@/server/expressions/types";
import { field, fixedKey } from "@/server/graph/field";
import { defineNode } from "./define";

export const start = defineNode({
  type: "start",
  title: "Start",
  summary: "Where every run begins. Its receivers say what can start one.",
  icon: "player-play",
  category: "start",
  caption: "{receivers}",
  fields: { receivers: field.receivers({ label: "Receivers", required: true }) },
  outputs: { next: {} },
  produces: [
    fixedKey("input.entry_kind", TEXT, { help: "The kind of the receiver that started the run." }),
    fixedKey("input.receiver", TEXT, { help: "That receiver's id." }),
    fixedKey("input.time", TEXT, { help: "When the run was accepted, in ISO 8601." }),
  ],
  run: () => ({}),
});
