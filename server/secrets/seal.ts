import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { keys, type Keys } from "@/server/foundations/keys";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** What a secret is, whose it is and where it may go. A sealed value opens only under the very same binding. */
export type Binding = [subject: string, cabinetId: string, ...place: string[]];

export class Unopenable extends Error {}

/** Begins every value that these keys have sealed, so that a rotation finds each one, wherever it is kept. */
export function markOf({ fingerprint }: Keys): string {
  // Cookies are named after the fingerprint's other end, and a tenant shouldn't be able to imitate the mark.
  return `sealed.${fingerprint.slice(-12)}.`;
}

function digestOf(binding: Binding): string {
  return createHash("sha256").update(JSON.stringify(binding)).digest("base64url");
}

/** The binding's digest is written out for a rotation alone, which doesn't know what it is sealing again. */
function encrypt(secret: string, digest: string, under: Keys): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, under.secrets, nonce, { authTagLength: TAG_BYTES });
  cipher.setAAD(Buffer.from(digest));
  const encrypted = Buffer.concat([cipher.update(secret, "utf8"), cipher.final()]);
  const bytes = Buffer.concat([nonce, cipher.getAuthTag(), encrypted]);
  return `${markOf(under)}${digest}.${bytes.toString("base64url")}`;
}

function decrypt(sealed: string, digest: string, under: Keys): string | undefined {
  const bytes = Buffer.from(sealed.slice(sealed.lastIndexOf(".") + 1), "base64url");
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, under.secrets, nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(digest));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const decrypted = decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES));
    return Buffer.concat([decrypted, decipher.final()]).toString("utf8");
  } catch {
    return undefined;
  }
}

export function seal(secret: string, binding: Binding): string {
  return encrypt(secret, digestOf(binding), keys());
}

/** It throws rather than giving nothing: a webhook must not pass as having no secret because of a wrong key. */
export function unseal(sealed: string, binding: Binding): string {
  const secret = decrypt(sealed, digestOf(binding), keys());
  if (secret !== undefined) return secret;
  throw new Unopenable(
    "A saved secret can't be opened with this installation's key. Restore the key, or type the secret again.",
  );
}

/** Moves each sealed value in a text to other keys, under the binding that it had. A damaged one stays as it is. */
export function reseal(text: string, from: Keys, to: Keys) {
  const tally = { resealed: 0, damaged: 0 };
  const sealedValue = new RegExp(`${markOf(from).replaceAll(".", "\\.")}([\\w-]+)\\.[\\w-]+`, "g");
  const moved = text.replace(sealedValue, (sealed, digest: string) => {
    const secret = decrypt(sealed, digest, from);
    tally[secret === undefined ? "damaged" : "resealed"]++;
    return secret === undefined ? sealed : encrypt(secret, digest, to);
  });
  return { text: moved, ...tally };
}
