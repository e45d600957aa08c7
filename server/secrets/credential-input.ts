import { z } from "zod";
import { lineSchema } from "@/server/access/schemas";
import { Refusal } from "@/server/foundations/refusal";
import { originOf } from "@/server/graph/origin";
import { credentialKinds, type CredentialUse } from "./credential";
import { MAX_SECRET_LENGTH } from "./lift";

export const credentialFields = {
  name: lineSchema(),
  kind: z.enum(credentialKinds),
  /** Any address on it. A secret URL gives its own. */
  origin: z.string().trim().max(2000).optional(),
  username: z.string().max(500).optional(),
  /** The name of the header or the query parameter. */
  parameter: z.string().trim().max(200).optional(),
  secret: z.string().max(MAX_SECRET_LENGTH).optional(),
};

type CredentialInput = z.output<z.ZodObject<typeof credentialFields>>;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export function refuseField(field: string, message: string, fix: string): Refusal {
  const problem = { severity: "error", code: "invalid_config", field, message, fix } as const;
  return new Refusal("invalid", `\`${field}\`: ${message} ${fix}`, {
    code: "invalid_config",
    problems: [problem],
  });
}

export function readUse({ kind, username, parameter }: Omit<CredentialInput, "name">): CredentialUse {
  if (kind === "basic") {
    if (username?.includes(":"))
      throw refuseField("username", "A username can't hold a colon.", "Remove it.");
    return { kind, username: username ?? "" };
  }
  if (kind === "bearer" || kind === "url") return { kind };

  if (!parameter)
    throw refuseField(
      "parameter",
      "It needs a name.",
      "Give the one that the service's documentation names.",
    );
  if (kind === "header" && !HEADER_NAME.test(parameter)) {
    throw refuseField(
      "parameter",
      "This can't be a header's name.",
      "Use letters, digits and hyphens, as in X-API-Key.",
    );
  }
  return { kind, parameter };
}

/** A pasted token often ends in a line break. Only a password may begin or end with a space. */
export function readSecret({ kind, secret = "" }: Omit<CredentialInput, "name">): string | undefined {
  const text = kind === "basic" ? secret : secret.trim();
  if ((kind === "bearer" || kind === "header") && /[^\x20-\x7e]/.test(text)) {
    throw refuseField(
      "secret",
      "A header can't carry a line break or a letter outside ASCII.",
      "Copy the token again.",
    );
  }
  return text || undefined;
}

export function readOrigin(field: "origin" | "secret", address: string | undefined): string {
  const origin = originOf(address ?? "");
  if (!origin)
    throw refuseField(field, "This isn't a web address.", "Give one that begins with https:// or http://.");
  return origin;
}
