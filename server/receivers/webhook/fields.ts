import { field } from "@/server/graph/field";

export const webhookFields = {
  reply: field.choice({
    label: "Answer the caller",
    help: "A caller that waits gets the first Respond node's answer, or the run's id after 30 seconds.",
    choices: ["async", "sync"],
    labels: { async: "At once", sync: "With the run's answer" },
    default: "async",
  }),
  shape: field.shape({
    label: "Payload shape",
    help: "Paths into input.body are checked as you edit, and a body that doesn't fit is refused.",
  }),
  hmac_secret: field.secret({
    label: "Signing secret",
    help: "With one saved, a call without a valid signature is refused.",
    onDelete:
      "Signatures will no longer be checked: anyone who knows the URL can start a run. Where a signature is required, every call is refused instead.",
    requiredWhen: { field: "require_signature", is: [true] },
  }),
  require_signature: field.boolean({
    label: "Require a signature",
    help: "Without a signing secret, which a copy or an import lacks, it can't be published and takes no calls.",
    default: false,
  }),
  signature: field.choice({
    label: "Signature scheme",
    choices: ["sha256", "standard", "stripe", "slack", "shopify"],
    labels: {
      sha256: "GitHub, or any hex HMAC-SHA256",
      standard: "Standard Webhooks",
      stripe: "Stripe",
      slack: "Slack",
      shopify: "Shopify",
    },
    default: "sha256",
  }),
  signature_header: field.text({
    label: "Signature header",
    format: "header",
    default: "X-Hub-Signature-256",
    when: { field: "signature", is: ["sha256"] },
    advanced: true,
  }),
  conversation: field.expression({
    label: "Conversation",
    help: "Calls with the same value are handled in the order they arrived, and share an agent's memory.",
    placeholder: "input.body.customer_id",
    lazy: true,
    advanced: true,
  }),
  dedupe: field.expression({
    label: "Delivery id",
    help: "A second call with the same value starts no run. Left empty, the sender's own delivery id is used.",
    placeholder: "input.body.event_id",
    lazy: true,
    advanced: true,
  }),
};
