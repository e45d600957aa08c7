import { test as base, type BrowserContext, expect } from "@playwright/test";
import type { Owner, TestCabinet } from "./cabinet";
import type { Environment } from "./environment";
import { type Portico, startPortico } from "./portico";

interface TestFixtures {
  plan: Owner["plan"];
  /** Turn it off for a test that begins as a stranger. */
  signedIn: boolean;
  /** New for each test. */
  cabinet: TestCabinet;
}

interface WorkerFixtures {
  /** Files that ask for the same settings share a server. */
  settings: Environment;
  portico: Portico;
}

/** Through Auth.js's own endpoint, as the sign-in form does. */
export async function signIn(
  context: BrowserContext,
  { email, password }: Pick<Owner, "email" | "password">,
) {
  const { csrfToken } = await (await context.request.get("/api/auth/csrf")).json();
  const response = await context.request.post("/api/auth/callback/credentials", {
    form: { csrfToken, email, password },
    maxRedirects: 0,
  });
  expect(response.headers().location, "where signing in leads").not.toContain("error=");
}

/** Collects what the content security policy blocks, in every tab and frame of a context. */
export async function watchPolicy(context: BrowserContext): Promise<string[]> {
  const violations: string[] = [];
  const mark = "Blocked by the policy:";
  context.on("console", (message) => {
    if (message.text().startsWith(mark)) violations.push(message.text());
  });
  await context.addInitScript((opening) => {
    addEventListener("securitypolicyviolation", (event) =>
      console.warn(opening, event.effectiveDirective, event.blockedURI, event.sourceFile),
    );
  }, mark);
  return violations;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  settings: [{}, { scope: "worker", option: true }],
  plan: ["pro", { option: true }],
  signedIn: [true, { option: true }],

  portico: [
    async ({ settings }, provide) => {
      const portico = await startPortico(settings);
      await provide(portico);
      await portico.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  baseURL: ({ portico }, provide) => provide(portico.url),

  cabinet: async ({ portico, plan }, provide) => provide(await portico.createCabinet({ plan })),

  page: async ({ page, portico, cabinet, signedIn }, provide, testInfo) => {
    const uncaught: string[] = [];
    page.on("pageerror", (error) => uncaught.push(error.stack ?? error.message));
    const violations = await watchPolicy(page.context());
    const logged = portico.process.output().length;
    if (signedIn) await signIn(page.context(), cabinet);

    await provide(page);

    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach("server log", { body: portico.process.output().slice(logged) });
    }
    expect(uncaught, "uncaught errors in the page").toEqual([]);
    expect(violations, "violations of the content security policy").toEqual([]);
  },
});

export { expect };
