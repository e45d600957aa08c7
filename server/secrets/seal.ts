import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { keys } from "@/server/keys";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** What a secret is, whose it is and where it may go. A sealed value opens only under the very same binding. */
export type Binding = [subject: string, cabinetId: string, ...place: string[]];

export function seal(secret: string, binding: Binding): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keys().secrets, nonce, { authTagLength: TAG_BYTES });
  cipher.setAAD(Buffer.from(JSON.stringify(binding)));
  const encrypted = Buffer.concat([cipher.update(secret, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString("base64");
}

/** It throws rather than giving nothing: a webhook must not pass as having no secret because of a wrong key. */
export function unseal(sealed: string, binding: Binding): string {
  const bytes = Buffer.from(sealed, "base64");
  const nonce = bytes.subarray(0, NONCE_BYTES);
  const decipher = createDecipheriv(CIPHER, keys().secrets, nonce, { authTagLength: TAG_BYTES });
  decipher.setAAD(Buffer.from(JSON.stringify(binding)));
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  const decrypted = decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES));
  try {
    return Buffer.concat([decrypted, decipher.final()]).toString("utf8");
  } catch {
    throw new Error(
      "A saved secret can't be opened with this installation's key. Restore the key, or type the secret again.",
    );
  }
}
