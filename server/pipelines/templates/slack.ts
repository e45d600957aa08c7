import type { PipelineNode } from "@/server/graph/document";

/** No credential has this id, so the pipeline can't be published until the builder has picked one. */
const SLACK_WEBHOOK = "slack";

export function postToSlack(id: string, label: string, text: string): PipelineNode {
  const config = { destination: "secret_url", secret_url: SLACK_WEBHOOK, body: { text } };
  return { id, type: "webhook_action", label, config };
}
