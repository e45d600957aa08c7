export { handleStripeWebhook as POST } from "@/server/api/stripe";
