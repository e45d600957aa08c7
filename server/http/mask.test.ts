import { expect, test } from "vitest";
import { isCredential } from "./mask";

test.each([
  ...["Authorization", "proxy-authorization", "cookie", "X-API-Key", "apikey", "apiKey", "access_token"],
  ...[
    "accessToken",
    "x-gitlab-token",
    "x-telegram-bot-api-secret-token",
    "hub.verify_token",
    "client_secret",
  ],
  ...[
    "x-hub-signature-256",
    "x-shopify-hmac-sha256",
    "cf-access-jwt-assertion",
    "x-nextcloud-token",
    "page_access_token",
  ],
])("%s holds a credential", (name) => {
  expect(isCredential(name)).toBe(true);
});

test.each([
  "x-github-event",
  "idempotency-key",
  "page_token",
  "next-token",
  "author",
  "key",
  "x-tokens-used",
])("%s is data", (name) => {
  expect(isCredential(name)).toBe(false);
});
