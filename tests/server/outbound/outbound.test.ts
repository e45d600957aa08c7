import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { loadSettings } from "@/server/foundations/settings";
import { guardedFetch } from "@/server/outbound/fetch";
import type { CallOptions } from "@/server/outbound/redirect";
import { guardedRequest } from "@/server/outbound/request";
import { startRemote, type Remote, type RemoteHandler } from "@/tests/support/stand-ins/remote";

const TEN_MB = 10 * 1024 * 1024;

const serve: RemoteHandler = ({ path }, response) => {
  const { pathname, searchParams } = new URL(path, "http://remote");
  const filler = () => Buffer.alloc(Number(searchParams.get("bytes")), "a");
  const redirect = { location: searchParams.get("to") ?? path };

  if (pathname === "/redirect")
    return { status: Number(searchParams.get("status") ?? 307), headers: redirect };
  if (pathname === "/plain") response.end(filler());
  else if (pathname === "/gzip") response.setHeader("content-encoding", "gzip").end(gzipSync(filler()));
  else if (pathname === "/cut") response.write("part", () => response.destroy());
  else if (pathname === "/endless") response.write("first");
  else return { body: `port ${response.socket?.remotePort}` };
};

let home: Remote, other: Remote, forbidden: Remote;

beforeAll(async () => {
  [home, other, forbidden] = await Promise.all([startRemote(serve), startRemote(serve), startRemote(serve)]);
  process.env.PORTICO_ALLOW_HOSTS = `127.0.0.1:${home.port}, 127.0.0.1:${other.port}`;
  loadSettings();
});
beforeEach(() => {
  for (const remote of [home, other]) remote.requests.length = 0;
});
afterAll(() => Promise.all([home, other, forbidden].map((remote) => remote.close())));

const redirectTo = (url: string, status = 307) =>
  `${home.url}/redirect?status=${status}&to=${encodeURIComponent(url)}`;

type Sent = { method: string; headers: Record<string, string>; body?: string };

const clients = {
  async request(url: string, sent: Sent, options: CallOptions) {
    return (await guardedRequest({ url: new URL(url), ...sent }, options)).body.toString();
  },
  async fetch(url: string, sent: Sent, options: CallOptions) {
    return (await guardedFetch(options)(url, sent)).text();
  },
};

describe.each(["request", "fetch"] as const)("%s", (client) => {
  const send = (url: string, sent: Partial<Sent> = {}, options: Partial<CallOptions> = {}) =>
    clients[client](
      url,
      { method: "POST", headers: {}, ...sent },
      { signal: new AbortController().signal, ...options },
    );

  test.each(["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])(
    "refuses the private host %s, directly and after a redirect, and names the setting",
    async (host) => {
      const url = `http://${host}:${forbidden.port}/`;
      const refusal = { code: "private_address", message: expect.stringContaining("PORTICO_ALLOW_HOSTS") };
      await expect(send(url)).rejects.toMatchObject(refusal);
      await expect(send(redirectTo(url))).rejects.toMatchObject(refusal);
      expect(forbidden.requests).toEqual([]);
    },
  );

  test("keeps connections alive", async () => {
    const ports = new Set<string>();
    for (let call = 0; call < 20; call++) ports.add(await send(other.url));
    expect(ports.size).toBeLessThan(5);
  });

  test("takes headers along a redirect only within the origin", async () => {
    const sent = { headers: { authorization: "Bearer abc", "x-custom": "abc" }, body: "order" };
    await send(redirectTo("/moved"), sent);
    expect(home.requests.at(-1)).toMatchObject({ path: "/moved", text: "order", headers: sent.headers });

    await send(redirectTo(other.url), sent);
    expect(other.requests).toMatchObject([{ method: "POST", text: "order" }]);
    expect(JSON.stringify(other.requests)).not.toContain("abc");
  });

  test("refuses a redirect that would take a secret elsewhere in its URL or body", async () => {
    const options = { secrets: ["s3 cret/"] };
    const refusal = { code: "bad_redirect" };
    await expect(send(redirectTo(`${other.url}/?key=s3+cret%2F`), {}, options)).rejects.toMatchObject(
      refusal,
    );
    await expect(send(redirectTo(other.url), { body: "is s3 cret/" }, options)).rejects.toMatchObject(
      refusal,
    );
    expect(other.requests).toEqual([]);
  });

  test("follows a 303 with a GET, and gives up on a loop or another protocol", async () => {
    await send(redirectTo(other.url, 303), { method: "PUT", body: "order" });
    expect(other.requests).toMatchObject([{ method: "GET", text: "" }]);
    await expect(send(`${home.url}/redirect`)).rejects.toThrow("more than 10 times");
    await expect(send(redirectTo("data:,hello"))).rejects.toThrow("isn't an HTTP URL");
  });

  test("frames the request itself, whatever the headers say", async () => {
    await send(home.url, { headers: { host: "example.com", "content-length": "1" }, body: "order" });
    expect(home.requests).toMatchObject([{ text: "order", headers: { host: `127.0.0.1:${home.port}` } }]);
  });

  test.each(["plain", "gzip"])("reads a %s response of 10 MB, and no more", async (path) => {
    expect(await send(`${home.url}/${path}?bytes=${TEN_MB}`)).toHaveLength(TEN_MB);
    await expect(send(`${home.url}/${path}?bytes=${TEN_MB + 1}`)).rejects.toMatchObject({
      code: "response_too_large",
    });
  });

  test("a cut connection may be retried, and a port without TLS may not", async () => {
    await expect(send(`${home.url}/cut`)).rejects.toMatchObject({
      code: "network",
      options: { retryable: true },
    });
    await expect(send(home.url.replace("http:", "https:"))).rejects.toMatchObject({
      code: "tls",
      options: {},
    });
  });

  test("stops with the signal's reason", async () => {
    const controller = new AbortController();
    const sending = send(`${home.url}/endless`, {}, { signal: controller.signal });
    await expect.poll(() => home.requests).toHaveLength(1);
    controller.abort(new Error("Time is up."));
    await expect(sending).rejects.toThrow("Time is up.");
  });
});

test("fetch streams a response that hasn't ended", async () => {
  const response = await guardedFetch({ signal: new AbortController().signal })(
    new Request(`${home.url}/endless`),
  );
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  expect(await reader?.read()).toEqual({ done: false, value: "first" });
  await reader?.cancel();
});
