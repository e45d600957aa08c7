import { respond, start } from "./chains";
import type { Json } from "./rest";

/** Orders above 100 are answered with `review: true`. */
export function ordersDocument(): Json {
  const values = [{ key: "exchange.total", value: "{{ input.body.total }}" }];
  return {
    nodes: [
      start(),
      { id: "read", type: "set", label: "Read the order", config: { values } },
      {
        id: "size",
        type: "router",
        label: "How large?",
        config: { routes: [{ name: "large", when: "exchange.total > 100" }] },
      },
      { ...respond({ review: true }, "review"), label: "Ask for a review" },
      { ...respond({ review: false }, "accept"), label: "Accept it" },
    ],
    links: [
      { from: "start", to: "read" },
      { from: "read", to: "size" },
      { from: "size", output: "large", to: "review" },
      { from: "size", output: "otherwise", to: "accept" },
    ],
  };
}

export function change(id: string, set: object) {
  return { op: "change", id, set };
}

export const threshold = (when: string) => change("size", { "routes.0.when": when });

export function addCall(id: string, config: object, place: object = { after: "start" }) {
  return { op: "add", node: { id, type: "webhook_action", config }, ...place };
}

/** What a stand-in model says to propose these edits. Portico puts in the pipeline that it was asked about. */
export function proposing(...edits: object[]) {
  const input = { pipeline: "another", title: "Review orders above 500", edits };
  return { calls: [{ name: "propose_change", input }] };
}
