import Stripe from "stripe";

export function isMissing(error: unknown): boolean {
  return error instanceof Stripe.errors.StripeInvalidRequestError && error.code === "resource_missing";
}

/** `unknown` is a customer that another key made, as in test mode before going live. */
export async function standingOf(client: Stripe, id: string): Promise<"present" | "deleted" | "unknown"> {
  try {
    return (await client.customers.retrieve(id)).deleted ? "deleted" : "present";
  } catch (error) {
    if (isMissing(error)) return "unknown";
    throw error;
  }
}
