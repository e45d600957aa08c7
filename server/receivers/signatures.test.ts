import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { verifySignature, type Scheme } from "./signatures";

const SECONDS = 1_800_000_000;
const BODY = '{ "name" :  "J\\u00fcrgen" }\n';
const KEY = "a key that both sides know";
const SECRET = `whsec_${Buffer.from(KEY).toString("base64")}`;

const mac = (key: string, text: string, encoding: "hex" | "base64") =>
  createHmac("sha256", key).update(text).digest(encoding);

const senders: Record<Scheme, Record<string, string>> = {
  sha256: { "x-hub-signature-256": `sha256=${mac(SECRET, BODY, "hex")}` },
  standard: {
    "webhook-id": "msg_1",
    "webhook-timestamp": `${SECONDS}`,
    "webhook-signature": `v1a,AAAA v1,b2xk v1,${mac(KEY, `msg_1.${SECONDS}.${BODY}`, "base64")}`,
  },
  stripe: { "stripe-signature": `t=${SECONDS},v1=00,v1=${mac(SECRET, `${SECONDS}.${BODY}`, "hex")},v0=11` },
  slack: {
    "x-slack-request-timestamp": `${SECONDS}`,
    "x-slack-signature": `v0=${mac(SECRET, `v0:${SECONDS}:${BODY}`, "hex")}`,
  },
  shopify: { "x-shopify-hmac-sha256": mac(SECRET, BODY, "base64") },
};

function verifying(
  scheme: Scheme,
  { headers = senders[scheme], body = BODY, secret = SECRET, late = 0 } = {},
) {
  const inbound = { method: "POST", query: "", headers, body: Buffer.from(body) };
  return () => verifySignature(inbound, { scheme, secret }, (SECONDS + late) * 1000);
}

describe.each(["sha256", "standard", "stripe", "slack", "shopify"] as const)("%s", (scheme) => {
  test("accepts the sender's signature over the raw bytes", () => {
    expect(verifying(scheme)).not.toThrow();
  });

  test("refuses other bytes, another secret and no signature", () => {
    expect(verifying(scheme, { body: JSON.stringify(JSON.parse(BODY)) })).toThrow("doesn't match");
    expect(verifying(scheme, { secret: "whsec_b3RoZXI=" })).toThrow("doesn't match");
    expect(verifying(scheme, { headers: {} })).toThrow("header is missing");
  });
});

test.each(["standard", "stripe", "slack"] as const)("%s signatures hold for five minutes", (scheme) => {
  expect(verifying(scheme, { late: 300 })).not.toThrow();
  expect(verifying(scheme, { late: 301 })).toThrow("5 minutes");
  expect(verifying(scheme, { late: -301 })).toThrow("5 minutes");
});

test("GitHub's documented example verifies, with or without its prefix", () => {
  const digest = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";
  for (const value of [digest, `sha256=${digest}`]) {
    const headers = { "x-hub-signature-256": value };
    expect(
      verifying("sha256", { headers, body: "Hello, World!", secret: "It's a Secret to Everybody" }),
    ).not.toThrow();
  }
});

test("a Standard Webhooks secret that decodes to nothing lets nobody in", () => {
  const headers = {
    ...senders.standard,
    "webhook-signature": `v1,${mac("", `msg_1.${SECONDS}.${BODY}`, "base64")}`,
  };
  expect(verifying("standard", { headers, secret: "whsec_!!" })).toThrow("doesn't match");
});
