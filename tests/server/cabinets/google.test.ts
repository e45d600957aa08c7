import { eq } from "drizzle-orm";
import { afterAll, expect, test, vi } from "vitest";
import { db } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { personOfCookie } from "@/server/accounts/sessions";
import { handleAuth } from "@/server/api/auth";
import { useBackend } from "@/tests/support/backend";
import { newEmail } from "@/tests/support/people";
import { cookiesOf } from "@/tests/support/session";
import { startGoogle } from "@/tests/support/stand-ins/google";

const google = await startGoogle();
vi.stubGlobal("fetch", google.fetch);
afterAll(() => google.close());
const backend = useBackend(google.settings);

const locationOf = (response: Response) => response.headers.get("location") ?? "";

/** Follows the redirects as a browser does. Gives who is signed in, and the page that they land on. */
async function signInAs(claims: object) {
  google.claims = claims;
  const csrf = await handleAuth(new Request(`${backend.url}/api/auth/csrf`));
  const started = await handleAuth(
    new Request(`${backend.url}/api/auth/signin/google`, {
      method: "POST",
      headers: { cookie: cookiesOf(csrf) },
      body: new URLSearchParams(await csrf.json()),
    }),
  );
  const agreed = await google.fetch(locationOf(started), { redirect: "manual" });
  expect(locationOf(agreed)).toContain(`${backend.url}/api/auth/callback/google?`);
  const back = await handleAuth(new Request(locationOf(agreed), { headers: { cookie: cookiesOf(started) } }));
  return { person: await personOfCookie(new Headers({ cookie: cookiesOf(back) })), page: locationOf(back) };
}

test("Google signs a person up with a confirmed address, and knows them again under another", async () => {
  const email = newEmail();
  const { person } = await signInAs({ sub: "1", email, email_verified: true, name: "Builder" });
  expect(await db().select().from(users).where(eq(users.email, email))).toMatchObject([
    { id: person?.id, name: "Builder", emailVerifiedAt: expect.any(Date) },
  ]);
  expect((await signInAs({ sub: "1", email: newEmail() })).person?.id).toBe(person?.id);
});

test("it takes over no account that has the same address", async () => {
  const { email } = await backend.createCabinet();
  const { person, page } = await signInAs({ sub: "2", email, email_verified: true });
  expect([person, page]).toEqual([undefined, expect.stringContaining("/sign-in?error=")]);
});

test.each([{ aud: "another-app" }, { exp: 1 }])("a token with %j signs nobody in", async (fault) => {
  const { person, page } = await signInAs({ sub: "3", email: newEmail(), ...fault });
  expect([person, page]).toEqual([undefined, expect.stringContaining("/sign-in?error=")]);
});
