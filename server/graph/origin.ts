import { siblingOf, valueOf, type PlacedField } from "./walk-fields";

/** The origin of an HTTP address, or nothing if it is no such address. */
export function originOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, origin } = new URL(address);
  return protocol === "https:" || protocol === "http:" ? origin : undefined;
}

/** The origin that a URL template has whatever its expressions give, or nothing if they could change it. */
export function fixedOriginOf(template: string): string | undefined {
  const expression = template.indexOf("{{");
  if (expression < 0) return originOf(template);

  const literal = template.slice(0, expression);
  const hostHasEnded = /^\s*https?:\/\/[^\s/\\?#]+[/?#]/i.test(literal);
  return hostHasEnded ? originOf(literal) : undefined;
}

/** Where a secret, or a credential, is sent: an origin, or a reference's id. Nothing while that isn't fixed. */
export function destinationOf(secret: PlacedField): string | undefined {
  const name = "boundTo" in secret.field ? secret.field.boundTo : undefined;
  const sibling = name === undefined ? undefined : siblingOf(secret, name);
  const value = sibling && valueOf(sibling);
  if (typeof value !== "string" || value === "") return undefined;
  return sibling?.field.kind === "reference" ? value : fixedOriginOf(value);
}
