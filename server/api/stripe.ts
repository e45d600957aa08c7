import { receiveStripeEvent } from "@/server/billing/receive-event";
import { withBody } from "./body";
import { errorResponse, jsonResponse } from "./failure";

/** Any answer but 2xx makes Stripe deliver the event again. */
export const handleStripeWebhook = withBody(async (request, body) => {
  try {
    await receiveStripeEvent(await body.text(), request.headers.get("stripe-signature") ?? "");
    return jsonResponse({ received: true });
  } catch (error) {
    return errorResponse(error, "a Stripe event");
  }
});
