import { warning, type Problem } from "../problem";
import type { PlacedField } from "../walk-fields";
import type { Rule } from "./rule";

/** The start of a JSON object, or of a list of them. */
const JSON_OBJECT = /^\s*(?:\[\s*)?\{\s*"[^"]*"\s*:/;

/** Incoming webhooks of Slack and Discord: whoever has the address can post. */
const SECRET_URL = /^\s*https:\/\/(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks)\/\w+\/\w/i;

/** Text that was pasted into a template, and belongs in another form. */
export const pastedProblems: Rule = (flow) => flow.fields.flatMap((placed) => misplaced(placed) ?? []);

function misplaced({ field, value, path, applies }: PlacedField): Problem | undefined {
  if (field.kind !== "template" || !applies || typeof value !== "string") return undefined;

  if (field.placement === "url" && SECRET_URL.test(value)) {
    return warning("exposed_secret", {
      field: path,
      message: "This URL is a secret, and here it shows in traces, versions and exports.",
      fix: "Save it as a credential of the kind Secret URL, and send to that.",
    });
  }
  if (field.placement === "value" && JSON_OBJECT.test(value) && value.includes("{{")) {
    return warning("json_as_text", {
      field: path,
      message: `"${field.label}" is text that looks like JSON, so a quote in a value would break it.`,
      fix: "Give it as fields, with the expressions inside their texts.",
    });
  }
  return undefined;
}
