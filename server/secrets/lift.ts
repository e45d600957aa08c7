import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import { isSavedMarker } from "@/server/graph/secret-marker";
import { mapSecretFields, type SecretField } from "./secret-fields";

export const MAX_SECRET_LENGTH = 16_384;

/** `reclaim` keeps the secret too, and also takes back one that the draft had left, as an undo or a load does. */
export type SecretWrite = Pick<SecretField, "place" | "field" | "likeness"> &
  ({ action: "keep" | "reclaim" | "delete" } | { action: "replace"; secret: string });

export interface Lifted {
  /** It holds nothing in any secret field, so it may be checked, quoted and stored. */
  document: PipelineDocument;
  /** One for each secret field that the document has. */
  writes: SecretWrite[];
  problems: Problem[];
}

export function liftSecrets(contracts: Contracts, sent: PipelineDocument): Lifted {
  const writes: SecretWrite[] = [];
  const problems: Problem[] = [];

  const lifted = mapSecretFields(contracts, sent, (secret) => {
    const outcome = read(secret);
    if ("action" in outcome) writes.push(outcome);
    else
      problems.push({
        severity: "error",
        code: "invalid_config",
        node: secret.place.nodeId,
        field: secret.field,
        ...outcome,
      });
    return undefined;
  });

  return { document: lifted, writes, problems };
}

/** No fault quotes the value, which may be a secret in the wrong form. */
function read(secret: SecretField): SecretWrite | Pick<Problem, "message" | "fix"> {
  const { value, declared, ...where } = secret;
  const { place, field } = where;
  if (value === undefined || value === "") return { ...where, action: "keep" };
  if (value === null) return { ...where, action: "delete" };
  if (isSavedMarker(value)) return { ...where, action: "reclaim" };

  if (typeof value !== "string") {
    return {
      message: `\`${field}\` is a secret, and its value isn't text.`,
      fix: 'Give the secret as text, {"saved": true} to keep it, or null to delete it.',
    };
  }
  if (value.length > MAX_SECRET_LENGTH) {
    return { message: `\`${field}\` is longer than 16,384 characters.`, fix: "Paste the secret alone." };
  }
  if (declared.boundTo && place.boundTo === undefined) {
    return {
      message: `\`${field}\` is saved for one destination, and \`${declared.boundTo}\` doesn't name a fixed one.`,
      fix: `Set \`${declared.boundTo}\` first. In a URL, write out the host and the slash after it; the rest may hold expressions.`,
    };
  }
  return { ...where, action: "replace", secret: value };
}
