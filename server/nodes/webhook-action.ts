import { ANY, NUMBER, objectOf, TEXT } from "@/server/expressions/types";
import { configurableKey } from "@/server/graph/field";
import { defineNode } from "./define";
import { authenticate } from "./http-call/authenticate";
import { httpCallFields } from "./http-call/fields";
import { buildRequest, showRequest } from "./http-call/request";
import { readResponse, type CallResult } from "./http-call/response";

export const webhookAction = defineNode({
  type: "webhook_action",
  title: "HTTP call",
  summary: "Calls an API or a webhook, and takes its response.",
  icon: "world",
  category: "action",
  keywords: ["request", "rest", "fetch", "slack", "discord", "github", "email"],
  caption: "{method} {url}{secret_url}",
  effect: { timeoutSeconds: 30, retries: 2 },
  fields: httpCallFields,
  outputs: { next: {} },
  produces: [configurableKey("output", objectOf({ status: NUMBER, headers: objectOf({}, TEXT), body: ANY }))],
  async run({ config, effect }) {
    const result = await effect<CallResult>({
      name: "request",
      request: showRequest(config),
      placeholder: { status: 200, headers: {}, body: {} },
      async perform(world) {
        const request = await authenticate(buildRequest(config, world.idempotencyKey), config, world);
        return readResponse(await world.request(request), request.url.host);
      },
    });
    return config.output ? { keys: { [config.output]: result } } : {};
  },
});
