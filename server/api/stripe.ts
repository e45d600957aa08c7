import { receiveStripeEvent } from "@/server/billing/receive-event";
import { readBody } from "./body";
import { errorResponse, jsonResponse } from "./failure";

/** Any answer but 2xx makes Stripe deliver the event again. */
export async function handleStripeWebhook(request: Request): Promise<Response> {
  try {
    await receiveStripeEvent(await readBody(request), request.headers.get("stripe-signature") ?? "");
    return jsonResponse({ received: true });
  } catch (error) {
    return errorResponse(error, "a Stripe event");
  }
}
