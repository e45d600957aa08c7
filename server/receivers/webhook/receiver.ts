import { ANY, objectOf, TEXT } from "@/server/expressions/types";
import { isObject, type Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { fixedKey } from "@/server/graph/field";
import { samplePayload } from "@/server/graph/sample-payload";
import { MASK, maskCredentials } from "@/server/http/mask";
import { payloadCheck } from "../check-payload";
import { defineReceiver } from "../define";
import { parseBody, parseForm } from "../parse-body";
import { verifySignature } from "../signatures";
import { webhookFields } from "./fields";
import { hideToken } from "./hide-token";
import { deliveryIdOf, withConversation } from "./identify";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

export const webhook = defineReceiver({
  kind: "webhook",
  title: "Webhook",
  summary: "Starts a run for each HTTP call to its URL.",
  icon: "webhook",
  hasUrl: true,
  answersAtOnce: { field: "reply", is: ["async"] },
  fields: webhookFields,
  produces: [
    fixedKey(
      "input.body",
      { from: "declared", field: "shape", otherwise: { from: "fixed", type: ANY } },
      { help: "JSON as its value, a form as an object, NDJSON as a list, and anything else as text." },
    ),
    fixedKey("input.headers", objectOf({}, TEXT), { help: "By name in lower case. Credentials are masked." }),
    fixedKey("input.query", objectOf({}, ANY), {
      help: "Each is text, or a list where the name is repeated.",
    }),
    fixedKey("input.method", { kind: "text", choices: METHODS }, { help: "The call's HTTP method." }),
    fixedKey("input.conversation", TEXT, {
      optional: true,
      help: "The Conversation field's value, as text.",
    }),
  ],
  open(config) {
    const checkPayload = payloadCheck(config.shape);
    const { signature: scheme, signature_header: header } = config;

    return {
      sample: () => samplePayload(config.shape),
      payloadOf: (input) => input.body ?? null,

      fromPayload(body, original = {}) {
        checkPayload(body);
        const { headers = {}, query = {}, method = "POST" } = original;
        return withConversation(config, { body, headers, query, method }, Date.now());
      },

      async receive(sent, { now, token, secret: openSecret }) {
        const { method } = sent;
        // Senders and link previews ask whether the address exists, which is no event.
        if (method === "HEAD") return { deliveries: [], reply: { status: 200 } };
        if (!METHODS.includes(method)) throw new Refusal("not_allowed", `Use one of ${METHODS.join(", ")}.`);

        const secret = await openSecret(config.hmac_secret);
        if (secret !== undefined) verifySignature(sent, { scheme, secret, header }, now);
        else if (config.require_signature) throw lacksSecret();

        const inbound = hideToken(sent, token);
        let body = await parseBody(inbound);
        if (scheme === "slack" && isObject(body)) {
          if (body.type === "url_verification")
            return { deliveries: [], reply: challengeReply(body.challenge) };
          if ("token" in body) body = { ...body, token: MASK };
        }
        checkPayload(body);

        const headers = maskCredentials(inbound.headers);
        if (header && header.toLowerCase() in headers) headers[header.toLowerCase()] = MASK;
        const input = { body, headers, query: maskCredentials(parseForm(inbound.query)), method };
        const delivery = withConversation(config, input, now);
        delivery.id = deliveryIdOf(config, input, now);
        return { delivery, answer: config.reply };
      },
    };
  },
});

function lacksSecret(): Refusal {
  const message =
    "This webhook requires a signature, and has no signing secret to check it with. Save one in Start.";
  return new Refusal("unauthenticated", message, { code: "bad_signature" });
}

function challengeReply(challenge: Value | undefined) {
  return { status: 200, body: { challenge: challenge ?? "" } };
}
