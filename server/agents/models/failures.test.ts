import { expect, test } from "vitest";
import { refusalFailure } from "./failures";

function failureFor(status: number, error: object) {
  const caller = { provider: "openai-compatible", baseUrl: "https://models.example.com/v1" } as const;
  return refusalFailure({ status, message: "", body: JSON.stringify({ error }, null, 2) }, caller);
}

test("a delay that is given in the body is honoured", () => {
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "12.5s" }];
  expect(failureFor(429, { details }).options).toMatchObject({ retryable: true, retryAfterSeconds: 12.5 });
});

test.each([
  [429, { code: "insufficient_quota" }],
  [400, { type: "invalid_request_error", message: "Your credit balance is too low." }],
])("an account with no credit is named as that, and isn't tried again, under status %i", (status, error) => {
  expect(failureFor(status, error)).toMatchObject({ code: "no_credit", options: { retryable: false } });
});
