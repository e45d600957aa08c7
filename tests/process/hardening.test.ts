import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { TestCabinet } from "../support/cabinet";
import { createDatabase } from "../support/database";
import { freePort } from "../support/loopback";
import { type Portico, startPortico } from "../support/portico";
import { call } from "../support/rest";
import { drawCall, runsOf, stepsOf } from "../support/runs";
import { callTrpc, signInAt } from "../support/session";
import { tempFolder } from "../support/temp-folder";

const PUBLIC_URL = "https://portico.example.com";
const temp = tempFolder();
afterAll(temp.remove);

function selfSigned(name: string) {
  const [key, cert] = [join(temp.path, `${name}.key`), join(temp.path, `${name}.pem`)];
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-days", "1"];
  const subject = ["-subj", `/CN=${name}`, "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", ...kind, ...subject, "-keyout", key, "-out", cert], {
    stdio: "ignore",
  });
  return { file: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

const trusted = selfSigned("trusted");
let portico: Portico;
let cabinet: TestCabinet;
let cookie: string;

beforeAll(async () => {
  portico = await startPortico({
    ...(await createDatabase()),
    PORTICO_URL: PUBLIC_URL,
    PORTICO_ALLOW_HOSTS: "127.0.0.1,localhost",
    NODE_EXTRA_CA_CERTS: trusted.file,
  });
  cabinet = await portico.createCabinet();
  ({ cookie } = await signInAt(portico.url, cabinet));
  return portico.stop;
});

const get = (path: string, headers?: Record<string, string>) =>
  call("GET", portico.url + path, undefined, headers);

test.each(["/sign-in", "/nowhere"])("%s runs only the scripts that carry its fresh nonce", async (path) => {
  const chosen = { "content-security-policy": "script-src 'nonce-chosen'", "portico-nonce": "chosen" };
  const [page, again] = [await get(path, chosen), await get(path)];
  const policy = page.headers.get("content-security-policy") ?? "";
  const [, nonce] = /script-src 'nonce-([^']{22,})' 'strict-dynamic';/.exec(policy) ?? [];

  const scripts = page.text.match(/<script[^>]*>/g) ?? [];
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
  expect(again.headers.get("content-security-policy")).not.toBe(policy);
});

test("only the public chat may be embedded", async () => {
  const page = Object.fromEntries((await get("/sign-in")).headers);
  expect(page).toMatchObject({
    "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
    "x-frame-options": "DENY",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "strict-transport-security": "max-age=31536000",
  });
  for (const path of ["/chat/unknown", "/chat/embed.js"]) {
    const { headers } = await get(path);
    expect(headers.get("content-security-policy")).toMatch(/^(?!.*frame-ancestors).*strict-dynamic/);
    expect([headers.get("x-frame-options"), headers.get("cross-origin-resource-policy")]).toEqual([
      null,
      null,
    ]);
  }
});

test("another site can't act with a person's cookie", async () => {
  const foreign = { cookie, origin: "https://other.example.com", "sec-fetch-site": "same-site" };
  const post = (path: string, body: FormData | URLSearchParams, headers: Record<string, string>) =>
    fetch(portico.url + path, { method: "POST", body, headers, redirect: "manual" });

  expect((await callTrpc(portico.url, "cabinet.get", {}, foreign)).status).toBe(403);
  expect((await get(`/api/export?cabinet=${cabinet.id}`, foreign)).status).toBe(403);
  expect((await get("/api/v1/cabinet", { cookie })).status).toBe(401);
  expect((await call("POST", `${portico.url}/api/mcp`, {}, { cookie })).status).toBe(401);
  await post("/api/auth/signout", new URLSearchParams({ csrfToken: "guessed" }), foreign);
  expect((await callTrpc(portico.url, "cabinet.get", {}, { cookie })).status, "still signed in").toBe(200);

  const form = new FormData();
  const hidden = /<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?/g;
  for (const [, name = "", value = ""] of (await get("/sign-in")).text.matchAll(hidden)) {
    form.set(name, value.replaceAll("&quot;", '"'));
  }
  form.set("email", cabinet.email);
  form.set("password", cabinet.password);
  const cookiesFrom = async (origin: string) =>
    (await post("/sign-in", form, { origin })).headers
      .getSetCookie()
      .filter((each) => each.includes("session"));
  expect(await cookiesFrom(foreign.origin)).toEqual([]);
  expect(await cookiesFrom("null")).toEqual([]);
  expect(await cookiesFrom(portico.url)).toEqual([
    expect.stringMatching(/^__Secure-(?=.*HttpOnly)(?=.*; Secure)(?=.*SameSite=lax)/i),
  ]);
});

test.each([
  ["a trusted certificate", trusted, "127.0.0.1", "succeeded"],
  ["a certificate for another name", trusted, "localhost", "failed"],
  ["a certificate that nobody vouches for", selfSigned("unknown"), "127.0.0.1", "failed"],
])("an HTTPS call to a server with %s", async (_, { key, cert }, host, status) => {
  const received: unknown[] = [];
  const server = createServer({ key, cert }, (request, response) => {
    received.push(request.headers.authorization);
    response.end("over TLS");
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const runs = runsOf(cabinet.api);
  const { id } = await runs.publish(
    drawCall("call", `https://${host}:${port}`, { auth: "bearer", token: "t0ken" }),
  );
  const started = await cabinet.api.post(`/pipelines/${id}/test`, { payload: {}, mode: "real" });
  const run = await runs.reaches(started.run, status);

  if (status === "failed") {
    expect([received, run.error.message]).toEqual([[], expect.stringContaining("certificate")]);
  } else {
    expect(received).toEqual(["Bearer t0ken"]);
    expect(stepsOf(run, "call")[0].produced["exchange.call"].body).toBe("over TLS");
  }
});
