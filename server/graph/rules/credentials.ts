import { destinationOf } from "../origin";
import { blocking, type Problem } from "../problem";
import type { References } from "../references";
import type { PlacedField } from "../walk-fields";
import type { Rule } from "./rule";

/** A credential that exists, and can't serve this call. */
export const credentialProblems: Rule = (flow, { references }) =>
  flow.fields.flatMap((placed) => {
    const credential = references.credential?.find(({ id }) => id === placed.value);
    return (credential && misuseOf(placed, credential)) ?? [];
  });

type Credential = NonNullable<References["credential"]>[number];

export function misuseOf(placed: PlacedField, credential: Credential): Problem | undefined {
  const { field, path, applies } = placed;
  if (field.kind !== "reference" || field.to !== "credential" || !applies) return undefined;

  if (field.boundTo === undefined) {
    if (credential.kind === "url") return undefined;
    const message = `The credential "${credential.name}" isn't a secret URL.`;
    return blocking("missing_reference", {
      field: path,
      message,
      fix: "Choose one that is, or send to a URL.",
    });
  }

  const origin = destinationOf(placed);
  if (origin === undefined || origin === credential.origin) return undefined;
  return blocking("missing_reference", {
    field: path,
    message: `The credential "${credential.name}" is for ${credential.origin}, and this call goes to ${origin}.`,
    fix: "Change the URL, or choose a credential for its origin.",
  });
}
