import { beforeAll, expect, test } from "vitest";
import { createDatabase } from "../support/database";
import { type Portico, startPortico } from "../support/portico";
import { call } from "../support/rest";
import { callTrpc, signInAt } from "../support/session";

let plain: Portico;
let behindProxy: Portico;

beforeAll(async () => {
  const proxied = { ...(await createDatabase()), PORTICO_URL: "https://portico.example.com" };
  [plain, behindProxy] = await Promise.all([startPortico(await createDatabase()), startPortico(proxied)]);
  return () => Promise.all([plain.stop(), behindProxy.stop()]);
});

test("two installations on one host name their cookies apart, and one behind HTTPS makes its cookies secure", async () => {
  const sessions = await Promise.all(
    [plain, behindProxy].map(async (portico) => {
      const owner = await portico.createCabinet();
      return { portico, owner, ...(await signInAt(portico.url, owner)) };
    }),
  );
  const cookie = sessions.map((session) => session.cookie).join("; ");
  expect(new Set(cookie.match(/portico\.\w+\.session/g)).size).toBe(2);
  expect(sessions[1]?.cookie).toMatch(/__Secure-portico\.\w+\.session/);
  for (const { portico, owner } of sessions) {
    expect((await callTrpc(portico.url, "account.get", {}, { cookie })).body.email).toBe(owner.email);
  }
});

test("guesses are counted by the address that the proxy gives, which a client can't choose", async () => {
  const owner = await behindProxy.createCabinet();
  const from = (address: string, claimed = "") => ({
    "x-forwarded-for": `${claimed}, ${address}`,
    "portico-client": claimed,
  });
  await Promise.all(
    Array.from({ length: 10 }, (_, index) =>
      signInAt(
        behindProxy.url,
        { ...owner, password: "a guess" },
        from("203.0.113.7", `198.51.100.${index}`),
      ),
    ),
  );

  expect((await signInAt(behindProxy.url, owner, from("203.0.113.7"))).location).toContain(
    "code=rate_limited",
  );
  expect((await signInAt(behindProxy.url, owner, from("203.0.113.8"))).cookie).toContain(".session=");
});

test("the operator's reset signs a person out of the running server", async () => {
  const owner = await plain.createCabinet();
  const { cookie } = await signInAt(plain.url, owner);
  await plain.admin("reset-password", "--email", owner.email, "--password", "a new password");

  expect((await callTrpc(plain.url, "account.get", {}, { cookie })).status).toBe(401);
  expect((await signInAt(plain.url, { ...owner, password: "a new password" })).cookie).toContain(".session=");
});

test("with no Stripe, the billing page tells the operator what to set, and no other site can frame it", async () => {
  const owner = await plain.createCabinet({ plan: "free" });
  const { cookie } = await signInAt(plain.url, owner);
  const { text, headers } = await call("GET", `${plain.url}/settings/billing`, undefined, { cookie });
  expect(text).toContain("STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET, STRIPE_PRICE_ID");
  expect(headers.get("x-frame-options")).toBe("DENY");
});
