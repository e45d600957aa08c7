export const MASK = "••••••";

const credentialWord =
  /(?:^|[-_.])(?:auth|authorization|cookie|(?:api|access|auth|subscription|functions)[-_]?(?:key|token)|token|secret|password|signature|hmac|jwt)(?:$|[-_.])/i;

/** A paging cursor is often called a token, and is data that a pipeline needs. */
const cursorName = /(?:^|[-_.])(?:page|pagination|next|continuation|sync|idempotency)[-_]token$/i;

/** Whether a header or a query parameter with this name holds a credential. */
export function isCredential(name: string): boolean {
  return credentialWord.test(name) && !cursorName.test(name);
}

export function maskCredentials<Entry>(entries: Record<string, Entry>): Record<string, Entry | string> {
  const masked: Record<string, Entry | string> = { ...entries };
  for (const name in entries) if (isCredential(name)) masked[name] = MASK;
  return masked;
}
