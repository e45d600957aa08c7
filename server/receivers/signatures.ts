import { createHmac, hash, timingSafeEqual } from "node:crypto";
import { Refusal } from "@/server/foundations/refusal";
import type { Inbound } from "./context";

export type Scheme = "sha256" | "standard" | "stripe" | "slack" | "shopify";

const TOLERANCE_SECONDS = 300;

/** Every scheme is HMAC-SHA256 of a prefix and the raw body. They differ in where they put the parts. */
interface Rules {
  header: string;
  encoding: "hex" | "base64";
  key?(secret: string): Buffer;
  /** The call is genuine if any one of the digests matches. */
  read(value: string, headers: Inbound["headers"]): { digests: string[]; prefix?: string; seconds?: string };
}

const schemes: Record<Scheme, Rules> = {
  sha256: {
    header: "X-Hub-Signature-256",
    encoding: "hex",
    read: (value) => ({ digests: [value.replace(/^sha256=/i, "")] }),
  },
  standard: {
    header: "webhook-signature",
    encoding: "base64",
    key: (secret) => Buffer.from(secret.replace(/^whsec_/, ""), "base64"),
    read(value, { "webhook-id": id = "", "webhook-timestamp": seconds = "" }) {
      return { digests: tagged(value.split(" "), "v1,"), prefix: `${id}.${seconds}.`, seconds };
    },
  },
  stripe: {
    header: "Stripe-Signature",
    encoding: "hex",
    read(value) {
      const parts = value.split(",").map((part) => part.trim());
      const [seconds = ""] = tagged(parts, "t=");
      return { digests: tagged(parts, "v1="), prefix: `${seconds}.`, seconds };
    },
  },
  slack: {
    header: "X-Slack-Signature",
    encoding: "hex",
    read(value, { "x-slack-request-timestamp": seconds = "" }) {
      return { digests: tagged([value], "v0="), prefix: `v0:${seconds}:`, seconds };
    },
  },
  shopify: { header: "X-Shopify-Hmac-SHA256", encoding: "base64", read: (value) => ({ digests: [value] }) },
};

function tagged(parts: string[], tag: string): string[] {
  return parts.filter((part) => part.startsWith(tag)).map((part) => part.slice(tag.length));
}

export interface Signing {
  scheme: Scheme;
  secret: string;
  /** Instead of the scheme's own. */
  header?: string;
}

/** Throws a Refusal unless the call was signed with the secret and, where a time is signed, just now. */
export function verifySignature(inbound: Inbound, signing: Signing, now: number): void {
  const rules = schemes[signing.scheme];
  const header = signing.header ?? rules.header;
  const value = inbound.headers[header.toLowerCase()];
  if (!value) throw refusal(`This webhook takes only signed calls, and the ${header} header is missing.`);

  const { digests, prefix = "", seconds } = rules.read(value, inbound.headers);
  const key = rules.key?.(signing.secret) ?? Buffer.from(signing.secret);
  const expected = createHmac("sha256", key).update(prefix, "latin1").update(inbound.body).digest();
  const matches = (digest: string) => {
    const given = Buffer.from(digest, rules.encoding);
    return given.length === expected.length && timingSafeEqual(given, expected);
  };
  // A secret that isn't base64 can decode to nothing, and anyone can sign with that.
  if (key.length === 0 || !digests.some(matches)) {
    throw refusal(
      `The signature in ${header} doesn't match. Sign the exact bytes sent, with the saved secret.`,
    );
  }

  const isRecent = seconds === undefined || Math.abs(now / 1000 - Number(seconds)) <= TOLERANCE_SECONDS;
  if (!isRecent) throw refusal("The signature's time is more than 5 minutes from now. Sign the call again.");
}

/** Digests are compared, so the time taken tells nothing about the secret. */
export function isSameSecret(given: unknown, expected: string): boolean {
  return typeof given === "string" && hash("sha256", given) === hash("sha256", expected);
}

function refusal(message: string): Refusal {
  return new Refusal("unauthenticated", message, { code: "bad_signature" });
}
