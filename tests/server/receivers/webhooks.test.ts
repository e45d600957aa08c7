import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { stringifyJson } from "@/server/expressions/json";
import { MASK } from "@/server/http/mask";
import { openReceiver } from "@/server/runtime/open-receiver";
import { useBackend } from "@/tests/support/backend";
import { hookDocument, storedEntries, storedRuns } from "@/tests/support/hooks";
import { call, callHook } from "@/tests/support/rest";
import { startRemote } from "@/tests/support/stand-ins/remote";

const backend = useBackend();

const FIVE_MB = 5 * 1024 * 1024;
const JSON_TYPE = { "content-type": "application/json" };

async function publish(...document: Parameters<typeof hookDocument>) {
  const { api } = await backend.createCabinet();
  return api.publish(hookDocument(...document));
}

const publishEcho = (webhook: object = {}, body: unknown = "{{ input.body }}") =>
  publish({ reply: "sync", ...webhook }, ["respond", { body }]);

async function post(url: string, body: string | Buffer, headers: Record<string, string> = JSON_TYPE) {
  const response = await fetch(url, { method: "POST", headers, body: new Uint8Array(Buffer.from(body)) });
  return { status: response.status, text: await response.text() };
}

describe("answers", () => {
  test("async answers 202 with a run that is already committed", async () => {
    const { id, url } = await publish({});
    const reply = await callHook(url, { n: 1 });
    expect(reply).toMatchObject({ status: 202, body: { run: reply.headers.get("portico-run") } });
    expect(await storedRuns(id)).toMatchObject([{ id: reply.body.run, input: { body: { n: 1 } } }]);
  });

  test("sync answers with the first respond, or 204 without one", async () => {
    const first = { status: 201, headers: { "X-Order": "{{ input.body.n }}" }, body: { first: true } };
    const reply = await callHook(
      (await publish({ reply: "sync" }, ["respond", first], ["respond", {}])).url,
      { n: 7 },
    );
    expect([reply.status, reply.headers.get("x-order"), reply.body]).toEqual([201, "7", { first: true }]);

    const silent = await callHook((await publish({ reply: "sync" })).url);
    expect([silent.status, silent.headers.has("portico-run")]).toEqual([204, true]);
  });

  test("a failed run's 500 tells the caller its id and nothing of the pipeline", async () => {
    const { id, url } = await publishEcho({}, "{{ input.body.inner_name }}");
    const reply = await callHook(url);
    const [run] = await storedRuns(id);
    expect(reply).toMatchObject({ status: 500, body: { run: run?.id, error: { code: "run_failed" } } });
    expect(run?.error?.message).toContain("inner_name");
    expect(reply.text).not.toMatch(/inner_name|step1/);
  });

  test("a respond can't run script, set a cookie or break the framing", async () => {
    const headers = {
      "Content-Type": "text/html",
      "Set-Cookie": "session=1",
      "Content-Security-Policy": "script-src *",
      "Content-Length": "1",
      "Content-Encoding": "gzip",
      "Transfer-Encoding": "chunked",
      "Portico-Run": "other",
      "X-Note": "{{ input.body.note }}",
    };
    const { id, url } = await publish({ reply: "sync" }, [
      "respond",
      { headers, body: "<script>é</script>" },
    ]);
    const reply = await callHook(url, { note: "привет\r\nSet-Cookie: a=b" });

    expect(reply.text).toBe("<script>é</script>");
    expect(reply.headers.get("content-type")).toBe("text/html; charset=utf-8");
    expect(reply.headers.get("set-cookie")).toBeNull();
    expect(reply.headers.get("content-security-policy")).toBe("sandbox");
    expect(reply.headers.get("portico-run")).toBe((await storedRuns(id))[0]?.id);

    const script = await publish({ reply: "sync" }, [
      "respond",
      { headers: { "content-type": "text/javascript" }, body: "go()" },
    ]);
    expect((await callHook(script.url)).headers.get("content-type")).toContain("text/plain");
  });
});

describe("payloads", () => {
  test("awkward JSON is stored, sent on and answered unchanged", async () => {
    const sent =
      '{"z":9007199254740993,"nul":"a\\u0000b","lone":"\\ud800","emoji":"🙂","__proto__":{"x":1},"a.b":"{{ x }}"}';
    const remote = await startRemote();
    const { id, url } = await publish(
      { reply: "sync" },
      ["webhook_action", { url: `${remote.url}/{{ input.body.z }}`, body: "{{ input.body }}" }],
      ["respond", { body: "{{ input.body }}" }],
    );
    expect(await post(url, sent)).toEqual({ status: 200, text: sent });
    expect(remote.requests).toMatchObject([{ path: "/9007199254740993", text: sent }]);
    expect(stringifyJson((await storedRuns(id))[0]?.input.body)).toBe(sent);
    await remote.close();
  });

  test("a GET gives its query, a body with no type is text, and a HEAD starts nothing", async () => {
    const { id, url } = await publishEcho({}, [
      "{{ input.method }}",
      "{{ input.query }}",
      "{{ input.body }}",
    ]);
    expect((await call("GET", `${url}?a=1&a=2&b=%C3%BC`)).body).toEqual([
      "GET",
      { a: ["1", "2"], b: "ü" },
      "",
    ]);
    expect((await post(url, "plain", {})).text).toBe('["POST",{},"plain"]');
    expect((await call("HEAD", url)).status).toBe(200);
    expect(await storedRuns(id)).toHaveLength(2);
  });

  test("a body may be 5 MB, gzipped or not, and 64 levels deep", async () => {
    const { url } = await publishEcho();
    const large = `["${"a".repeat(FIVE_MB - 4)}"]`;
    const deep = "[".repeat(64) + "]".repeat(64);
    expect((await post(url, large)).text).toHaveLength(FIVE_MB);
    expect(
      (await post(url, gzipSync(large), { ...JSON_TYPE, "content-encoding": "gzip" })).text,
    ).toHaveLength(FIVE_MB);
    expect(await post(url, deep)).toEqual({ status: 200, text: deep });
  });

  test("a 3 MB payload's trace opens, and its replay has the same digits", async () => {
    const { api } = await backend.createCabinet();
    const { url } = await api.publish(
      hookDocument({ reply: "sync" }, ["respond", { body: "Id {{ input.body.id }}" }]),
    );
    const payload = { id: 9007199254740993n, pad: "é".repeat(1_500_000) };
    const path = `/runs/${(await callHook(url, payload)).headers.get("portico-run")}`;
    expect(await api.get(path)).toMatchObject({ input: { body: payload }, output: "Id 9007199254740993" });

    const { run } = await api.post(`${path}/replay`, { mode: "real" });
    await expect.poll(async () => (await api.get(`/runs/${run}`)).output).toBe("Id 9007199254740993");
  });

  test("a malformed or oversized body gets its status, and starts no run", async () => {
    const { id, url } = await publishEcho();
    const tooLarge = Buffer.alloc(FIVE_MB + 1, "a");
    const streamed = { method: "POST", body: new Blob([tooLarge]).stream(), duplex: "half" };
    const replies = [
      await post(url, '{"a":'),
      await post(url, "not gzip", { "content-encoding": "gzip" }),
      await post(url, "{}", { "content-encoding": "runes" }),
      await post(url, tooLarge),
      await fetch(url, streamed),
      await post(url, gzipSync(tooLarge), { "content-encoding": "gzip" }),
      await post(url, "[".repeat(65) + "]".repeat(65)),
      await post(url, "[".repeat(200_000) + "]".repeat(200_000)),
      await call("OPTIONS", url),
    ];
    expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 413, 413, 413, 413, 413, 405]);
    expect(await storedRuns(id)).toEqual([]);
  });

  test("the sender's credentials are masked before they are stored or read", async () => {
    const { id, url } = await publishEcho({}, ["{{ input.headers }}", "{{ input.query }}"]);
    const headers = {
      authorization: "Bearer marker",
      cookie: "a=marker",
      "x-api-key": "marker",
      "x-event": "push",
    };
    const reply = await callHook(`${url}?access_token=marker`, {}, headers);
    expect(reply.body).toMatchObject([{ authorization: MASK, "x-event": "push" }, { access_token: MASK }]);
    const stored = [await storedRuns(id), await storedEntries(reply.headers.get("portico-run") ?? "")];
    expect(stringifyJson(stored)).not.toContain("marker");
  });
});

describe("shapes", () => {
  const shape = { type: "object", properties: { total: { type: "number" } }, required: ["total"] };

  test("a body that doesn't fit gets a 422 that names the path", async () => {
    const { id, url } = await publishEcho({ shape });
    const refused = await callHook(url, { total: "12" });
    expect([refused.status, refused.body.error.message]).toEqual([
      422,
      expect.stringContaining("body.total"),
    ]);
    expect(await storedRuns(id)).toEqual([]);
    expect((await callHook(url, { total: 12 })).status).toBe(200);
  });

  test("a shape that can't be compiled isn't saved", async () => {
    const { api } = await backend.createCabinet();
    const document = hookDocument({ shape: { type: "string", pattern: "(a)\\1" } });
    const { status, body } = await api.request("POST", "/pipelines", { name: "Orders", document });
    expect([status, body.error.problems]).toMatchObject([
      422,
      [{ node: "start", field: "receivers.0.config.shape" }],
    ]);
  });

  test("a test's payload is checked like a call, and keeps the original's headers", () => {
    const receiver = openReceiver({ kind: "webhook", config: { shape, conversation: "input.body.total" } });
    const { input, id } = receiver.fromPayload(
      { total: 3 },
      { body: {}, headers: { "idempotency-key": "1" } },
    );
    expect(input).toMatchObject({
      body: { total: 3 },
      headers: { "idempotency-key": "1" },
      conversation: "3",
    });
    expect([id, receiver.payloadOf(input)]).toEqual([undefined, { total: 3 }]);
    expect(() => receiver.fromPayload({})).toThrow("body.total is missing");
    expect(receiver.fromPayload(receiver.sample()).input.body).toEqual({ total: 1 });
  });
});
