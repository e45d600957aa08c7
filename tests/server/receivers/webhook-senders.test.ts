import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { MASK } from "@/server/http/mask";
import { useBackend } from "@/tests/support/backend";
import { hookDocument, storedRuns } from "@/tests/support/hooks";
import { callHook } from "@/tests/support/rest";

const backend = useBackend();

async function publish(webhook: object) {
  const { api } = await backend.createCabinet();
  return api.publish(hookDocument(webhook, ["respond", { body: "{{ input.body }}" }]));
}

describe("signatures", () => {
  const sign = (text: string) => createHmac("sha256", "signing secret").update(text).digest("hex");

  test("only a signed call starts a run, and its signature isn't kept", async () => {
    const { id, url } = await publish({ hmac_secret: "signing secret", signature_header: "X-Proof" });
    const body = '{ "a" : "\\u00fc" }';
    const send = async (text: string, proof: object) =>
      (
        await fetch(url, {
          method: "POST",
          body: text,
          headers: { "content-type": "application/json", ...proof },
        })
      ).status;
    const signed = { "x-proof": sign(body) };
    expect([await send(body, {}), await send("{", signed), await send(body, signed)]).toEqual([
      401, 401, 202,
    ]);
    expect(await storedRuns(id)).toMatchObject([
      { input: { body: { a: "ü" }, headers: { "x-proof": MASK } } },
    ]);
  });

  test("GitHub's form gives the same body as its JSON", async () => {
    const { url } = await publish({ hmac_secret: "signing secret", reply: "sync" });
    const event = { action: "opened", issue: { title: "1 + 1 & ü", body: null } };
    const body = new URLSearchParams({ payload: JSON.stringify(event) });
    const headers = { "x-hub-signature-256": `sha256=${sign(body.toString())}` };
    expect(await (await fetch(url, { method: "POST", body, headers })).json()).toEqual(event);
  });

  test("a required signature fails shut, and the builder sees the refusal until the next publish", async () => {
    const { api } = await backend.createCabinet();
    const webhook = (hmac_secret: string | null) => hookDocument({ hmac_secret, require_signature: true });
    const { id, url } = await api.publish(webhook("signing secret"));
    async function save(secret: string | null) {
      const { revision } = await api.get(`/pipelines/${id}`);
      await api.put(`/pipelines/${id}/draft`, { document: webhook(secret), revision });
    }
    await save(null);
    expect((await callHook(url, {})).status).toBe(401);
    await expect
      .poll(async () => (await api.get("/refusals")).items)
      .toMatchObject([
        { pipeline: { id }, status: 401, message: expect.stringContaining("no signing secret") },
      ]);
    expect((await (await backend.createCabinet()).api.get("/refusals")).items).toEqual([]);

    await save("another secret");
    await api.post(`/pipelines/${id}/publish`, { message: "Again" });
    expect((await api.get(`/refusals?pipeline=${id}`)).items).toEqual([]);
  });

  test("Slack gets its challenge back, and its retries start no second run", async () => {
    const { id, url } = await publish({ hmac_secret: "signing secret", signature: "slack" });
    function fromSlack(event: object) {
      const seconds = String(Math.floor(Date.now() / 1000));
      const signature = `v0=${sign(`v0:${seconds}:${JSON.stringify(event)}`)}`;
      return callHook(url, event, { "x-slack-request-timestamp": seconds, "x-slack-signature": signature });
    }
    const handshake = { type: "url_verification", challenge: "abc" };
    expect((await callHook(url, handshake)).status).toBe(401);
    expect(await fromSlack(handshake)).toMatchObject({ status: 200, body: { challenge: "abc" } });

    await fromSlack({ event_id: "Ev1", token: "marker" });
    await fromSlack({ event_id: "Ev1", token: "marker" });
    expect(await storedRuns(id)).toMatchObject([{ input: { body: { token: MASK } } }]);
  });
});

describe("deliveries", () => {
  test.each(["Idempotency-Key", "webhook-id", "X-GitHub-Delivery", "X-Shopify-Webhook-Id"])(
    "a call with a known %s gets the first run's id and answer",
    async (header) => {
      const { id, url } = await publish({ reply: "sync" });
      const replies = await Promise.all([1, 2, 3].map((n) => callHook(url, { n }, { [header]: "same" })));
      replies.push(await callHook(url, { n: 4 }, { [header]: "same" }));
      await callHook(url, { n: 5 }, { [header]: "other" });

      const [first, ...others] = await storedRuns(id);
      expect(others).toHaveLength(1);
      for (const { headers, body } of replies)
        expect([headers.get("portico-run"), body]).toEqual([first?.id, first?.input.body]);
    },
  );

  test("dedupe takes the headers' place, and an empty value is no id", async () => {
    const { id, url } = await publish({ dedupe: "input.body.event" });
    for (const [index, event] of [7, 7, 8, null, null].entries()) {
      await callHook(url, { event }, { "idempotency-key": String(index) });
    }
    expect(await storedRuns(id)).toHaveLength(4);
    expect(await callHook(url, {})).toMatchObject({
      status: 422,
      text: expect.stringContaining("input.body.event"),
    });
  });

  test("a masked credential can't name a conversation", async () => {
    const { url } = await publish({ conversation: "input.headers['authorization']" });
    expect(await callHook(url, {}, { authorization: "a" })).toMatchObject({
      status: 422,
      text: expect.stringContaining("masked"),
    });
  });

  test("a conversation is a key, and its runs share a lane that no other has", async () => {
    const { id, url } = await publish({ conversation: "input.body.customer" });
    for (const customer of [42, 42, "a\u0000b"]) await callHook(url, { customer });
    const runs = await storedRuns(id);
    expect(runs.map((run) => run.input.conversation)).toEqual(["42", "42", "a\u0000b"]);
    expect(runs.map((run) => run.lane === runs[0]?.lane)).toEqual([true, true, false]);
  });
});
