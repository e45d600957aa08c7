import { APICallError } from "@ai-sdk/provider";
import { isRetryable, retryAfterSeconds } from "@/server/http/retry";
import { failureIn, StepFailure } from "@/server/nodes/failure";
import type { Connection } from "./connection";

/** What a provider said when it refused a call. */
export interface Refused {
  status: number;
  message: string;
  body?: string;
  retryAfter?: string;
}

/** OpenAI says this with a 429, and Anthropic with a 400. */
const NO_CREDIT = /insufficient_quota|credit balance is too low/;
/** Google sends no `Retry-After`. */
const GOOGLE_DELAY = /"retryDelay":\s*"([\d.]+)s"/;

type Caller = Omit<Connection, "model"> & { model?: string };

function nameOf({ name }: Caller): string {
  return name === undefined ? "this model" : `the model "${name}"`;
}

export function cutOff(caller: Caller): StepFailure {
  const message = `The answer of ${nameOf(caller)} broke off half-way. Resume the run, or allow more retries.`;
  return new StepFailure("model_unavailable", message, { retryable: true });
}

/** Says what to do about whatever a provider's SDK threw. Its errors hold the whole request, so none is passed on. */
export function modelFailure(error: unknown, caller: Caller): StepFailure {
  const guarded = failureIn(error);
  if (guarded) return guarded;
  if (APICallError.isInstance(error) && error.statusCode && error.statusCode >= 400) {
    const { statusCode: status, message, responseBody: body, responseHeaders } = error;
    return refusalFailure({ status, message, body, retryAfter: responseHeaders?.["retry-after"] }, caller);
  }
  // A provider that fails while streaming sends its error as an event.
  if (!(error instanceof Error)) return cutOff(caller);
  return new StepFailure(
    "bad_model_response",
    `${new URL(caller.baseUrl).host} didn't answer as a model does. Check the provider and the base URL of ${nameOf(caller)}; the URL usually ends in /v1.`,
    { retryable: true },
  );
}

export function refusalFailure(refused: Refused, caller: Caller): StepFailure {
  const { status, body = "" } = refused;
  const { model, apiKey } = caller;
  const name = nameOf(caller);
  const { host } = new URL(caller.baseUrl);
  const said = quoted(refused.message, apiKey);
  const failure = (code: string, message: string, retryable = false) =>
    new StepFailure(code, message, {
      retryable,
      retryAfterSeconds: retryAfterSeconds(refused.retryAfter ?? GOOGLE_DELAY.exec(body)?.[1], Date.now()),
      details: { status },
    });

  // What a provider says about a wrong key often quotes a part of it.
  if (status === 401 || body.includes("API_KEY_INVALID")) {
    const lack = apiKey ? "didn't accept the API key" : "needs an API key";
    return failure("wrong_key", `${host} ${lack}. Give ${name} a valid one.`);
  }
  if (status === 402 || NO_CREDIT.test(body))
    return failure(
      "no_credit",
      `The account of ${name} has run out of credit. Check its billing at ${host}.`,
    );
  if (status === 429) {
    const advice = "Try again later, raise the provider's limit, or give the agent a fallback model.";
    return failure("rate_limited", `${host} is rate limiting ${name}.${said} ${advice}`, true);
  }
  if (isRetryable(status)) {
    const advice = "Try again later, or give the agent a fallback model.";
    return failure(
      "model_unavailable",
      `${host} answered ${status}, so ${name} is down.${said} ${advice}`,
      true,
    );
  }
  if (status === 404) {
    const lack = model ? `has no model "${model}" at this address` : "lists no models at this address";
    return failure("no_such_model", `${host} ${lack}. Check the model and the base URL of ${name}.`);
  }
  const advice = `Check the settings of ${name} and of the agent.`;
  return failure("model_refused", `${host} refused the call with ${status}.${said} ${advice}`);
}

/** The provider's own words, without any that hold either end of the key. */
function quoted(message: string, apiKey: string | undefined): string {
  const ends = apiKey ? [apiKey.slice(0, 4), apiKey.slice(-4)] : [];
  const words = message.slice(0, 400).split(/\s+/).filter(Boolean);
  const safe = words.map((word) => (ends.some((end) => word.includes(end)) ? "[secret]" : word));
  return safe.length > 0 ? ` It said: “${safe.join(" ")}”` : "";
}
