import { createHmac } from "node:crypto";
import { z } from "zod";
import { settings } from "@/server/foundations/settings";
import { StepFailure } from "@/server/nodes/failure";
import type { World } from "@/server/nodes/ports";
import { postJson } from "./post";

const errorSchema = z.object({
  error: z.object({ message: z.string(), code: z.number(), error_subcode: z.number().optional() }),
});

const OUTSIDE_WINDOW = [2018278, 2534022];

const passingFault = { code: "channel_down", advice: "Messenger has a passing fault.", retryable: true };
const rateLimited = { code: "rate_limited", advice: "The page is sending too fast.", retryable: true };

/** By Meta's error code. */
const meanings: Record<number, { code: string; advice: string; retryable?: boolean }> = {
  2: passingFault,
  1200: passingFault,
  4: rateLimited,
  613: rateLimited,
  100: {
    code: "channel_refused",
    advice: "Check that the token and the app secret belong to this page's app.",
  },
  190: { code: "bad_token", advice: "Make a new page access token, and type it on Start." },
  200: { code: "channel_refused", advice: "Give the app the pages_messaging permission." },
  551: { code: "customer_unavailable", advice: "The customer can't be written to now." },
};

export async function sendToMessenger(
  page: { accessToken: string; appSecret: string },
  message: { recipient: string; text: string },
  { signal, conceal }: Pick<World, "signal" | "conceal">,
): Promise<void> {
  const proof = createHmac("sha256", page.appSecret).update(page.accessToken).digest("hex");
  conceal(proof);
  const url = new URL(`${settings().messenger.url}/${settings().messenger.version}/me/messages`);
  url.search = new URLSearchParams({ access_token: page.accessToken, appsecret_proof: proof }).toString();

  const fields = {
    messaging_type: "RESPONSE",
    recipient: { id: message.recipient },
    message: { text: message.text },
  };
  const { status, body } = await postJson(url, fields, signal);
  const error = errorSchema.safeParse(body).data?.error;
  if (error || status !== 200) throw failureOf(status, error);
}

function failureOf(status: number, error: z.infer<typeof errorSchema>["error"] | undefined): StepFailure {
  const details = { status };
  if (!error) {
    return new StepFailure("channel_down", `Messenger isn't answering properly (${status}).`, {
      retryable: true,
      details,
    });
  }
  if (error.code === 10 && OUTSIDE_WINDOW.includes(error.error_subcode ?? 0)) {
    return new StepFailure(
      "outside_window",
      "Messenger takes answers only for 24 hours after the customer's last message. Answer sooner: give the waits and approvals before this node a shorter time.",
      { details },
    );
  }
  const { code = "channel_refused", advice = "", retryable = status >= 500 } = meanings[error.code] ?? {};
  const message = `Messenger refused the message (code ${error.code}: ${error.message}). ${advice}`;
  return new StepFailure(code, message.trim(), { retryable, details });
}
