import type { PipelineDocument } from "@/server/graph/document";
import { documentOf, draw, drawStart } from "./documents";

/** Asks `url` about each order, and sends those above the threshold to review. */
export function ordersDocument(url: string, threshold: number): PipelineDocument {
  const routes = [{ name: "review", when: `exchange.quote.body.total > ${threshold}` }];
  const size = draw(
    "size",
    "router",
    { routes },
    {
      review: draw("hold", "respond", { body: { review: true } }),
      otherwise: draw("accept", "respond", { body: { review: false } }),
    },
  );
  const config = { url, body: "{{ input.body }}", output: "exchange.quote" };
  const quote = draw("quote", "webhook_action", config, { next: { ...size, label: "Order size" } });
  return documentOf(drawStart(quote, { reply: "sync" }));
}
