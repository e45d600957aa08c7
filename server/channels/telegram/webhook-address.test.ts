import { expect, test } from "vitest";
import { canTakeWebhooks } from "./webhook-address";

test.each([
  ["https://portico.example.com", true],
  ["https://portico.example.com:8443/under", true],
  ["https://portico.example.com:3000", false],
  ["http://portico.example.com", false],
  ["https://localhost", false],
  ["https://portico.internal", false],
  ["https://10.0.0.5", false],
  ["https://[::1]", false],
])("%s can take webhooks: %s", (address, expected) => {
  expect(canTakeWebhooks(address)).toBe(expected);
});
