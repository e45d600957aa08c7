import { describe, expect, onTestFinished, test } from "vitest";
import { stringifyJson } from "@/server/expressions/json";
import { MASK } from "@/server/http/mask";
import { useBackend } from "@/tests/support/backend";
import { hookDocument, storedEntries, storedRuns } from "@/tests/support/hooks";
import { callHook } from "@/tests/support/rest";
import { startRemote, type RemoteHandler } from "@/tests/support/stand-ins/remote";

const backend = useBackend();

const MARKER = "marker-7Qx/9z+K";
const PAIR = Buffer.from(`clerk:${MARKER}`).toString("base64");

const echo: RemoteHandler = ({ path, headers }) => ({ body: { path, headers } });

async function setUp(handler: RemoteHandler = echo) {
  const { api } = await backend.createCabinet();
  const remote = await startRemote(handler);
  onTestFinished(() => remote.close());

  /** Runs one HTTP call, and gives its result, the run's error, and all that was stored. */
  async function run(config: object, payload: object = {}) {
    const { id, url } = await api.publish(
      hookDocument(
        { reply: "sync" },
        ["webhook_action", { output: "exchange.response", ...config }],
        ["respond", { body: "{{ exchange.response }}" }],
      ),
    );
    const { body } = await callHook(url, payload);
    const [stored] = await storedRuns(id);
    const entries = await storedEntries(stored?.id ?? "");
    return { response: body, error: stored?.error, entries, kept: stringifyJson([stored, entries]) };
  }
  return { api, remote, run };
}

function expectNoMarker(text: string) {
  expect(text).not.toContain("7Qx");
  expect(text).not.toContain(PAIR);
}

describe("requests and responses", () => {
  test("values are placed in the URL, the headers and a JSON body", async () => {
    const { remote, run } = await setUp(() => ({ status: 201, body: { id: 9007199254740993n } }));
    const text = 'a "b"/?\n{{ c }}';
    const template = "{{ input.body.text }}";
    const { response } = await run(
      {
        url: `${remote.url}/find/${template}`,
        method: "PUT",
        headers: { "X-Text": template },
        body: { say: `> ${template}` },
      },
      { text },
    );
    expect(remote.requests).toMatchObject([
      {
        method: "PUT",
        path: `/find/${encodeURIComponent(text)}`,
        headers: { "x-text": 'a "b"/? {{ c }}' },
        body: { say: `> ${text}` },
      },
    ]);
    expect(response).toMatchObject({
      status: 201,
      headers: { "content-type": "application/json" },
      body: { id: 9007199254740993n },
    });
  });

  test("a form is sent as one, and a GET has no body", async () => {
    const { remote, run } = await setUp();
    await run({ url: remote.url, body: { name: "Jürgen" }, body_format: "form" });
    await run({ url: remote.url, body: { name: "Jürgen" }, method: "GET" });
    expect(remote.requests.map(({ text, headers }) => [text, headers["content-type"]])).toEqual([
      ["name=J%C3%BCrgen", "application/x-www-form-urlencoded"],
      ["", undefined],
    ]);
  });

  test.each([
    ["text/plain; charset=koi8-r", Buffer.from([0xc4, 0xc1]), "да"],
    ["text/plain; charset=runes", Buffer.from("да"), "да"],
    ["application/problem+json", Buffer.from('\uFEFF{"a":1}'), { a: 1 }],
    ["application/json", Buffer.from("OK"), "OK"],
    ["image/png", Buffer.from([255, 0]), { type: "image/png", size: 2, base64: "/wA=" }],
  ])("a response of type %s is read", async (contentType, bytes, body) => {
    const { remote, run } = await setUp(
      (_, response) => void response.setHeader("content-type", contentType).end(bytes),
    );
    expect((await run({ url: remote.url })).response.body).toEqual(body);
  });

  test("what isn't an HTTP URL fails the step, and says how to place one", async () => {
    const { remote, run } = await setUp();
    const { error } = await run({ url: "{{ input.body.path }}" }, { path: "orders" });
    expect(error?.message).toContain("raw()");
    expect((await run({ url: "{{ raw(input.body.url) }}" }, { url: remote.url })).response.status).toBe(200);
  });
});

describe("failures", () => {
  test("a refusal that can't pass isn't retried, and keeps its status and body", async () => {
    const { remote, run } = await setUp(() => ({ status: 404, body: { reason: "No such order." } }));
    const { error, entries } = await run({ url: remote.url, retries: 3 });
    expect(remote.requests).toHaveLength(1);
    expect(error).toMatchObject({ node: "step1", message: expect.stringContaining("404 Not Found") });
    expect(entries).toContainEqual(
      expect.objectContaining({
        error: expect.objectContaining({ details: { status: 404, body: { reason: "No such order." } } }),
      }),
    );
  });

  test("one that may pass is retried with the same Idempotency-Key, no sooner than it asked", async () => {
    const times: number[] = [];
    const { remote, run } = await setUp(() =>
      times.push(Date.now()) === 1 ? { status: 429, headers: { "retry-after": "2" } } : { body: "done" },
    );
    expect((await run({ url: remote.url })).response.body).toBe("done");
    const [first, second] = remote.requests.map(({ headers }) => headers["idempotency-key"]);
    expect([typeof first, second]).toEqual(["string", first]);
    expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(1900);
  });

  test("a remote that never answers times out", async () => {
    const { remote, run } = await setUp(() => undefined);
    expect((await run({ url: remote.url, timeout_seconds: 0.2, retries: 0 })).error?.code).toBe("timeout");
  });
});

describe("secrets", () => {
  test.each([
    [{ auth: "bearer", token: `${MARKER}\n` }, { authorization: `Bearer ${MARKER}` }],
    [{ auth: "basic", username: "clerk", password: MARKER }, { authorization: `Basic ${PAIR}` }],
    [{ auth: "header", header_name: "X-Pass", token: MARKER }, { "x-pass": MARKER }],
    [{ headers: { Authorization: `Bearer ${MARKER}` } }, { authorization: `Bearer ${MARKER}` }],
  ])("%j is sent, and its echo is scrubbed", async (config, headers) => {
    const { remote, run } = await setUp();
    const { response, kept } = await run({ url: remote.url, ...config });
    expect(remote.requests).toMatchObject([{ headers }]);
    expect(response.status).toBe(200);
    expectNoMarker(kept);
  });

  test.each([
    [{ kind: "bearer" }, { headers: { authorization: `Bearer ${MARKER}` } }],
    [{ kind: "basic", username: "clerk" }, { headers: { authorization: `Basic ${PAIR}` } }],
    [{ kind: "header", parameter: "X-Pass" }, { headers: { "x-pass": MARKER } }],
    [{ kind: "query", parameter: "pass" }, { path: `/?q=a%20b&pass=${encodeURIComponent(MARKER)}` }],
  ])("the credential %j is sent, and its echo is scrubbed", async (use, request) => {
    const { api, remote, run } = await setUp();
    const { id } = await api.post("/credentials", {
      name: "Shop",
      origin: remote.url,
      secret: MARKER,
      ...use,
    });
    const { response, kept } = await run({ url: `${remote.url}/?q=a%20b`, credential: id });
    expect(remote.requests).toMatchObject([request]);
    expect(response.status).toBe(200);
    expectNoMarker(kept);
  });

  test("a secret URL is called without the builder knowing it, and no piece of it comes back", async () => {
    const { api, remote, run } = await setUp(({ path }) => ({
      status: 400,
      body: { services: path.split("/") },
    }));
    const { id } = await api.post("/credentials", {
      name: "Chat",
      kind: "url",
      secret: `${remote.url}/services/marker-7Qx`,
    });
    const { error, kept } = await run({ destination: "secret_url", secret_url: id, body: { text: "Hello" } });
    expect(remote.requests).toMatchObject([{ path: "/services/marker-7Qx", body: { text: "Hello" } }]);
    expect([error?.code, kept]).toEqual(["http_status", expect.stringContaining('"services"')]);
    expectNoMarker(kept);
  });

  test("a credential goes to no other origin, by a template or by a redirect", async () => {
    const elsewhere = await setUp();
    const { api, remote, run } = await setUp(({ path }) => ({
      status: 307,
      headers: { location: elsewhere.remote.url + path },
    }));
    const { id } = await api.post("/credentials", {
      name: "Shop",
      origin: remote.url,
      secret: MARKER,
      kind: "query",
      parameter: "pass",
    });

    const templated = await run(
      { url: "{{ raw(input.body.url) }}", credential: id },
      { url: elsewhere.remote.url },
    );
    const redirected = await run({ url: remote.url, credential: id });
    expect([templated.error?.code, redirected.error?.code]).toEqual(["wrong_origin", "bad_redirect"]);
    expect(elsewhere.remote.requests).toEqual([]);
  });

  test("a password in the URL, a key in its query and a cookie are masked in the trace", async () => {
    const { remote, run } = await setUp((request, response) => {
      response.setHeader("set-cookie", `session=7Qx`);
      return echo(request, response);
    });
    const encoded = encodeURIComponent(MARKER);
    const { response, kept } = await run({
      url: `${remote.url.replace("//", `//clerk:${encoded}@`)}/?api_key=${encoded}`,
    });
    expect(remote.requests).toMatchObject([{ headers: { authorization: `Basic ${PAIR}` } }]);
    expect(response.headers["set-cookie"]).toBe(MASK);
    expectNoMarker(kept);
  });
});
