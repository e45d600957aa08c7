import { objectOf, PROMPT, TEXT, type ValueType } from "@/server/expressions/types";
import type { TypeSource } from "@/server/graph/contract";
import { field } from "@/server/graph/field";
import { dataTypes } from "@/server/graph/ports";

export const portField = field.text({
  label: "Port",
  help: "This door's name on the Routes canvas. Renaming it keeps its routes.",
  placeholder: "price",
  format: "name",
  required: true,
  port: {},
});

export const dataTypeField = field.choice({
  label: "Data type",
  help: "Both ends of a route need the same. A prompt can be an agent's instructions.",
  choices: dataTypes,
  labels: { text: "Text", prompt: "Prompt" },
  default: "text",
});

export const multipleField = field.boolean({
  label: "Multiple messages",
  help: "Off, a newer message to this port replaces the one that waits from the same conversation.",
  default: true,
});

/** A type that depends on the port's data type. */
export function ofPortType(make: (text: ValueType) => ValueType): TypeSource {
  return {
    from: "choice",
    field: "data_type",
    cases: { text: { from: "fixed", type: make(TEXT) }, prompt: { from: "fixed", type: make(PROMPT) } },
  };
}

export const messageType = ofPortType((text) => objectOf({ id: TEXT, text, from: TEXT }));
